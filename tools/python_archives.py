"""Runs inside Pyodide: writes the app and the standard modules it needs as zips of bytecode.

The modules kept are those loaded once Pyodide has started and every module of the app has been
imported, plus the few below that are only imported on use.
"""

import importlib
import importlib.util
import marshal
import sys
import types
import zipfile
from collections.abc import Mapping
from pathlib import Path

STAGING = Path("/staging")
APP = STAGING / "app"
IMPORTED_LATE = (
    "encodings.ascii",
    "encodings.cp437",
    "encodings.cp1252",
    "encodings.latin_1",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
    "encodings.utf_8_sig",
    "traceback",
    # What PyScript's own modules import.
    "base64",
    "html",
    "json",
    "pathlib",
)
# These need a page, so they are not imported here. They add no standard modules of their own.
NEED_A_PAGE = ("main", "pyscript", "highestdie.browser")


def bytecode(name: str, source: bytes) -> bytes:
    # Pyodide builds its JavaScript classes' signatures from its own docstrings.
    level = 1 if name.startswith("_pyodide/") else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    unchecked_hash = (1).to_bytes(4, "little") + bytes(8)
    return importlib.util.MAGIC_NUMBER + unchecked_hash + marshal.dumps(code)


def write_archive(path: Path, files: Mapping[str, bytes]) -> None:
    """Files are stored flat, so that one gzip stream over the whole can find what they share."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            if name.endswith(".py"):
                archive.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(name, content))
            else:
                archive.writestr(zipfile.ZipInfo(name), content)


def import_the_app(names: list[str]) -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(APP))
    for name in names:
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        ours = name.startswith("highestdie/") and name.endswith(".py")
        if ours and not module.startswith(NEED_A_PAGE):
            importlib.import_module(module)
    for module in IMPORTED_LATE:
        importlib.import_module(module)


def loaded_from(folder: str) -> set[str]:
    modules = [each for each in sys.modules.values() if isinstance(each, types.ModuleType)]
    paths = [str(vars(module).get("__file__")) for module in modules]
    return {path.removeprefix(f"{folder}/") for path in paths if path.startswith(f"{folder}/")}


def main() -> None:
    app = {str(p.relative_to(APP)): p.read_bytes() for p in APP.rglob("*") if p.is_file()}
    import_the_app(sorted(app))
    used = loaded_from(str(APP))
    ours = ("highestdie/", "pyscript/", "main.py")
    kept = {name: data for name, data in app.items() if name in used or name.startswith(ours)}
    write_archive(STAGING / "app.zip", kept)

    library = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(library) as archive:
        needed = loaded_from(library) & set(archive.namelist())
        write_archive(STAGING / "stdlib.zip", {name: archive.read(name) for name in needed})


if __name__ == "__main__":
    main()
