// Compiles the standard library and the app with the same Pyodide that will run them.
// Usage: node python_archives.mjs STAGING_DIR. The work itself is in python_archives.py.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/staging", process.argv[2]);
pyodide.runPython(readFileSync(new URL("python_archives.py", import.meta.url), "utf8"));
