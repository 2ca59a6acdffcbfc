import shutil
import subprocess
import sysconfig

from tools.assets import ROOT
from tools.runtime import PYODIDE, trimmed_pyodide


def test_the_rules_hold_inside_the_trimmed_runtime(tmp_path):
    shutil.copytree(PYODIDE, tmp_path, dirs_exist_ok=True)
    for kind in ("wasm", "js"):
        shutil.copy(trimmed_pyodide() / f"pyodide.{kind}", tmp_path / f"pyodide.asm.{kind}")
    # Hypothesis has a compiled part, so the property tests can't come, nor the conftest.
    files = [*ROOT.glob("tests/core/*.py"), *ROOT.glob("tests/games/*.py")]
    tests = [f.relative_to(ROOT) for f in files if "hypothesis" not in f.read_text("utf-8")]
    packages = sysconfig.get_path("purelib")
    command = ["node", "e2e/trimmed_pytest.mjs", tmp_path, packages, "--noconftest", *tests]
    command += ["py/highestdie/core", "py/highestdie/games"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (done.returncode, " passed" in done.stdout) == (0, True), (
        done.stdout[-2000:] + done.stderr[-900:]
    )
