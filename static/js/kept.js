// The wasm that an earlier visit unpacked, compiled once for whichever script asks first.
// It comes through the service worker, since only then does a browser keep the compiled code.
async function compile(path) {
  if (navigator.serviceWorker?.controller) return WebAssembly.compileStreaming(fetch(path));
}

// A first visit compiled it straight from the download, which gives a browser nowhere to keep the code.
// Compiling the cached copy finds the module that is running, and gives it a place.
export function keepCompiled(path) {
  const workers = navigator.serviceWorker;
  if (workers && !workers.controller) workers.addEventListener("controllerchange", () => compile(path).catch(() => {}), { once: true });
}

export const compileKept = (path) => (globalThis.highestDieWasm ??= compile(path).catch(() => null));
