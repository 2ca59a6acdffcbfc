// The wasm that an earlier visit unpacked, compiled once for whichever script asks first.
// It comes through the service worker, since only then does a browser keep the compiled code.
async function compile(path) {
  if (navigator.serviceWorker?.controller) return WebAssembly.compileStreaming(fetch(path));
}

export const compileKept = (path) => (globalThis.highestDieWasm ??= compile(path).catch(() => null));
