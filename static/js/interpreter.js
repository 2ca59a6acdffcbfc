// What PyScript imports as its interpreter: Pyodide, fed the files that are already on their way.
import { loadPyodide as load, version } from "pyodide";

export { version };

export async function loadPyodide(options) {
  const bridge = globalThis.highestDie;
  const realFetch = globalThis.fetch;
  const arriving = { "pyodide.asm.wasm": Promise.resolve(new Response()), "python_stdlib.zip": bridge.stdlib };
  // Pyodide takes URLs, not responses, and asking the network again could download them twice.
  globalThis.fetch = (url, init) => arriving[String(url).split("/").pop()] ?? realFetch(url, init);
  // Its wasm is compiled already. It also swallows the error of a wasm that won't start, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    try {
      const [module, data] = await Promise.all([bridge.compiled, bridge.data]);
      // A browser copies and hashes a wasm file at each start, so its data comes apart (tools/engine/addresses.mjs).
      new Uint8Array(imports.env.memory.buffer).set(new Uint8Array(data));
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      bridge.fail("start");
      throw error;
    }
  };
  const lost = () => bridge.fail("start");
  addEventListener("unhandledrejection", lost);
  try {
    await bridge.runtime;
    const pyodide = await load({ ...options, lockFileContents: LOCK, packageBaseUrl: options.indexURL });
    await bridge.needed;
    return pyodide;
  } catch (error) {
    bridge.fail("start");
    throw error;
  } finally {
    removeEventListener("unhandledrejection", lost);
    globalThis.fetch = realFetch;
    WebAssembly.instantiateStreaming = instantiate;
    globalThis.highestDieWasm = bridge.data = bridge.stdlib = bridge.compiled = null;
  }
}
