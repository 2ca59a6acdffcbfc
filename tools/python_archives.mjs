// Compiles the standard library and the app with the same Pyodide that will run them.
// Usage: node python_archives.mjs STAGING_DIR. The work itself is in python_archives.py.
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/staging", process.argv[2]);
pyodide.mountNodeFS("/home/pyodide/tools", fileURLToPath(new URL(".", import.meta.url)));
pyodide.pyimport("tools.python_archives").main();
