"""The engine's files: Pyodide, PyScript, and the Python that they run."""

import gzip
import json
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

from tools.assets import NODE_MODULES, ROOT, Assets, without_source_map

PYODIDE = NODE_MODULES / "pyodide"
PYSCRIPT = NODE_MODULES / "@pyscript" / "core"
LIBRARIES = ("htpy", "markupsafe", "segno")


def add_engine(assets: Assets) -> dict[str, str]:
    """Write every file that the engine needs in order to start."""
    lock = {**json.loads((PYODIDE / "pyodide-lock.json").read_bytes()), "packages": {}}
    dist = PYSCRIPT / "dist"
    return {
        "wasm": assets.add("pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes()),
        "runtime": assets.add("pyodide.js", (PYODIDE / "pyodide.asm.js").read_bytes()),
        "interpreter": assets.bundle("js/interpreter.js", {"LOCK": lock}),
        "pyscript": assets.add("pyscript.js", without_source_map(dist / "core.js")),
        "pyscriptCore": assets.keep_name(next(dist.glob("core-*.js"))),
        "pyscriptErrors": assets.keep_name(next(dist.glob("error-*.js"))),
        "patch": assets.bundle("js/patch.js"),
        **_add_python(assets),
    }


def add_scanner(assets: Assets) -> str:
    decoder = NODE_MODULES / "zxing-wasm/dist/reader/zxing_reader.wasm"
    return assets.bundle(
        "js/scanner.js", {"DECODER": assets.add("decoder.wasm", decoder.read_bytes())}
    )


def _add_python(assets: Assets) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        staging = Path(folder)
        skip = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.c", "*.pyi", "py.typed")
        shutil.copytree(ROOT / "py", staging / "app", ignore=skip)
        # These serve a laptop or a bot, never the page.
        shutil.rmtree(staging / "app/highestdie/hosting")
        for name in ("api.py", "__main__.py"):
            (staging / "app/highestdie" / name).unlink()
        shutil.copytree(PYSCRIPT / "src/stdlib/pyscript", staging / "app/pyscript", ignore=skip)
        for name in LIBRARIES:
            spec = find_spec(name)
            if spec is None or spec.origin is None:
                raise SystemExit(f"{name} is not installed. Run `make build`, which installs it.")
            shutil.copytree(Path(spec.origin).parent, staging / "app" / name, ignore=skip)
        # Only its encoder is used, and its package would import every image writer.
        (staging / "app/segno/__init__.py").write_text("")
        subprocess.run(["node", ROOT / "tools/python_archives.mjs", staging], check=True)
        # Hosts don't compress archives, and some unpack a .gz on the way, hence gzip in a .bin.
        return {
            name: assets.add(
                f"{name}.bin", gzip.compress((staging / f"{name}.zip").read_bytes(), mtime=0)
            )
            for name in ("stdlib", "app")
        }
