// Runs pytest on the trimmed wasm and glue: node trimmed_pytest.mjs RUNTIME SITE_PACKAGES ARGUMENTS…
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, packages, ...given] = process.argv.slice(2);
const { instantiate } = WebAssembly;
WebAssembly.instantiate = (wasm, imports) => {
  if (imports?.env?.memory) new Uint8Array(imports.env.memory.buffer).set(readFileSync(`${runtime}/pyodide.data`));
  return instantiate(wasm, imports);
};
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1", PYTHONDONTWRITEBYTECODE: "1" } });
for (const [name, folder] of Object.entries({ project: process.cwd(), packages, runtime })) pyodide.mountNodeFS(`/${name}`, folder);
pyodide.FS.chdir("/project");
process.exit(pyodide.pyimport("e2e.trimmed_run").main(pyodide.toPy(given)));
