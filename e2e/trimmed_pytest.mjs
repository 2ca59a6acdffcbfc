// Runs pytest on the trimmed wasm and glue: node trimmed_pytest.mjs RUNTIME SITE_PACKAGES ARGUMENTS…
// pytest needs the whole standard library, so the trimmed one is left to the journeys.
import { pathToFileURL } from "node:url";

const [runtime, packages, ...given] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" } });
pyodide.mountNodeFS("/project", process.cwd());
pyodide.mountNodeFS("/packages", packages);
process.exit(pyodide.runPython(`
import os, sys
sys.dont_write_bytecode = True
sys.path.append("/packages")
os.chdir("/project")
import pytest
int(pytest.main(["-p", "no:cacheprovider", "-p", "no:faulthandler", "--capture=sys", *${JSON.stringify(given)}]))
`));
