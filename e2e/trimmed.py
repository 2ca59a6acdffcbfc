"""The unit tests, run under Node on the engine that the site ships."""

import json
import shutil
import subprocess
import sysconfig

from tools.assets import ROOT
from tools.runtime import PYODIDE, python_archives, trimmed_pyodide


def run_trimmed(folder, *paths):
    shutil.copytree(PYODIDE, folder, dirs_exist_ok=True)
    for kind in ("wasm", "js"):
        shutil.copy(trimmed_pyodide() / f"pyodide.{kind}", folder / f"pyodide.asm.{kind}")
    shutil.copy(trimmed_pyodide() / "pyodide.data", folder)
    (folder / "shipped.json").write_text(json.dumps(python_archives()["names"].decode().split()))
    command = ["node", "e2e/trimmed_pytest.mjs", folder, sysconfig.get_path("purelib"), *paths]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    print(done.stdout[-4000:], done.stderr[-900:])
    assert (done.returncode, " passed" in done.stdout) == (0, True)
