"""The engine's files: Pyodide, PyScript, and the Python that they run."""

import hashlib
import json
import lzma
import re
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path

from tools.assets import NODE_MODULES, ROOT, Assets

PYODIDE = NODE_MODULES / "pyodide"
PYSCRIPT = NODE_MODULES / "@pyscript" / "core"
LIBRARIES = {
    "htpy": "htpy",
    "markupsafe": "markupsafe",
    "snowballstemmer": "snowballstemmer",
    "ftfy": "ftfy",
    "markdown_it": "markdown-it-py",
    "mdurl": "mdurl",
    "yaml": "PyYAML",
}
"""What each is imported as, and what it is installed as."""
_CACHE = NODE_MODULES / ".cache/highestdie"
_XZ = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "dict_size": 2**23}


def trimmed_pyodide() -> Path:
    """A folder with the wasm, its data and its glue, made once for each version of the tools."""
    scripts = ROOT / "tools/engine"
    tools = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    inputs = b"".join(each.read_bytes() for each in sorted(scripts.iterdir()))
    inputs += repr([tools[name] for name in ("pyodide", "binaryen", "terser")]).encode()
    if not (folder := _CACHE / hashlib.sha256(inputs).hexdigest()[:16]).exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.mkdtemp(dir=_CACHE)
        subprocess.run(["node", scripts / "trim.mjs", scratch], check=True)
        Path(scratch).rename(folder)
    return folder


def add_packed(assets: Assets, name: str, content: bytes) -> dict[str, object]:
    """Hosts have no xz, so the page unpacks it, and keeps the result under a name of its own."""
    digest = hashlib.sha256(content).hexdigest()[:10]
    # The bits of context that pack each kind of file smallest.
    context = {"lc": 2, "lp": 1, "pb": 1} if name.endswith(".data") else {"lc": 4, "pb": 0}
    if not (known := _CACHE / f"{digest}-{context['lc']}.xz").exists():
        filters = [_XZ | context]
        known.write_bytes(lzma.compress(content, check=lzma.CHECK_CRC32, filters=filters))
    about = assets.describe(assets.add(f"{name}.bin", known.read_bytes()))
    return {**about, "unpacked": f"unpacked/{digest}-{len(content)}"}


def _add_pyscript(assets: Assets) -> str:
    """One file, without the plugins or the source of the modules that we ship compiled."""
    dist = PYSCRIPT / "dist"
    core, errors = next(dist.glob("core-*.js")), next(dist.glob("error-*.js"))
    source = r'\{pyscript:\{(?:"[\w.]+":(?:"(?:[^"\\]|\\.)*"|\'(?:[^\'\\]|\\.)*\'),?)+\}\}'
    script, cuts = re.subn(source, "{}", core.read_text("utf-8"))
    if cuts != 1:
        raise SystemExit("PyScript has changed: its Python source was not found.")
    # It would import these only to write that source out, and to start its workers.
    script = script.replace('"from pathlib import Path as _Path"', '"_Path = None"')
    script = script.replace('"import pyscript as _pyscript"', '"_pyscript = None"')
    on_demand = {*re.findall(r'import\("([^"]+)"\)', script)} - {f"./{errors.name}"}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(errors, folder)
        Path(folder, core.name).write_text(script, "utf-8")
        (entry := Path(folder, "pyscript.js")).write_text('export { hooks } from "./core.js";')
        shutil.copy(dist / "core.js", folder)
        return assets.bundle(entry, left_out=on_demand)


def add_engine(assets: Assets) -> tuple[dict[str, dict[str, object]], dict[str, dict[str, object]]]:
    """Write every file that the engine needs in order to start, and those that can wait."""
    lock = {**json.loads((PYODIDE / "pyodide-lock.json").read_bytes()), "packages": {}}
    pyodide, archives = trimmed_pyodide(), python_archives()
    scripts = {
        "runtime": assets.add("pyodide.js", (pyodide / "pyodide.js").read_bytes()),
        "interpreter": assets.bundle("js/interpreter.js", {"LOCK": lock}),
        "pyscript": _add_pyscript(assets),
        "patch": assets.bundle("js/patch.js"),
    }
    engine = {
        "wasm": add_packed(assets, "pyodide.wasm", (pyodide / "pyodide.wasm").read_bytes()),
        "data": add_packed(assets, "pyodide.data", (pyodide / "pyodide.data").read_bytes()),
        **{name: add_packed(assets, name, archives[name]) for name in ("stdlib", "app")},
        **{name: assets.describe(path) for name, path in scripts.items()},
    }
    return engine, {
        name: add_packed(assets, name, archives[name]) for name in ("gm", "map", "extras")
    }


def add_decoder(assets: Assets) -> dict[str, object]:
    decoder = NODE_MODULES / "zxing-wasm/dist/reader/zxing_reader.wasm"
    return add_packed(assets, "decoder.wasm", decoder.read_bytes())


def python_archives() -> dict[str, bytes]:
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
        # Its package would import every language.
        (staging / "app/snowballstemmer/__init__.py").write_text("")
        # ftfy imports this large package for laying out text in a terminal.
        (staging / "app/wcwidth.py").write_text("wcwidth = wcswidth = None")
        callers = (
            *sorted(trimmed_pyodide().iterdir()),
            *(PYODIDE / "pyodide.mjs", ROOT / "tools/page_importer.py"),
            *(PYSCRIPT / "dist").glob("core-*.js"),
        )
        (staging / "callers").write_bytes(b" ".join(each.read_bytes() for each in callers))
        subprocess.run(["node", ROOT / "tools/python_archives.mjs", staging], check=True)
        return {file.stem: file.read_bytes() for file in staging.glob("*.out")}
