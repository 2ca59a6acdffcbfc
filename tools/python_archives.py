"""Runs inside Pyodide: writes the app and the standard modules it needs as zips of bytecode.

The modules kept are those loaded once Pyodide has started and every module of the app has been
imported, plus the few below that are only imported on use. What reading files then adds goes
into a third archive, which the page fetches on first use.
"""

import dis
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
EXTRAS = (
    "csv",
    "encodings.cp1252",
    "encodings.mac_roman",
    "ftfy",
    "ftfy.bad_codecs.sloppy",
    "ftfy.bad_codecs.utf8_variants",
    "markdown_it",
    "yaml",
)
_ABSENT = """
__all__ = ()
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
"""
# Pyodide imports these for sockets, processes, disassembly and installing packages, and never calls
# them here.
# Every name in a stand-in is None, so a call would fail aloud.
STAND_INS = {
    **dict.fromkeys(("ipaddress.py", "socket.py", "subprocess.py", "tempfile.py"), _ABSENT),
    **{f"asyncio/{name}.py": _ABSENT for name in ("base_events", "streams", "subprocess")},
    "zipfile/__init__.py": _ABSENT,
    "dis.py": f"{_ABSENT}COMPILER_FLAG_NAMES = {dis.COMPILER_FLAG_NAMES}",
    "shutil.py": f"{_ABSENT}register_archive_format = register_unpack_format = lambda *_, **__: 0",
    "asyncio/unix_events.py": (
        "from .events import BaseDefaultEventLoopPolicy as DefaultEventLoopPolicy\n"
        "__all__ = ('DefaultEventLoopPolicy',)"
    ),
}
ONLY_FOR_THOSE = (
    *("bz2", "_compression", "random", "selectors", "zipfile/_path", "opcode", "_opcode_metadata"),
    *(f"asyncio/{name}" for name in ("base_subprocess", "selector_events", "sslproto")),
    *("asyncio/staggered", "asyncio/trsock"),
)
# These need a page, so they are not imported here. They add no standard modules of their own.
NEED_A_PAGE = ("main", "pyscript", "highestdie.browser")


def without_positions(code: types.CodeType, *, keep_lines: bool) -> types.CodeType:
    """Drop column numbers, which only underline tracebacks and are a third of the download.

    The table's format is in CPython's Objects/locations.md. Every entry here is of kind 13:
    a change of line and no column, for up to eight instructions.
    """
    spans = [(0, len(code.co_code), None)] if not keep_lines else list(code.co_lines())
    table, last = bytearray(), code.co_firstlineno
    for start, end, line in spans:
        for at in range(start // 2, end // 2, 8):
            table.append(0x80 | 13 << 3 | min(8, end // 2 - at) - 1)
            change, last = (line or last) - last, line or last
            signed = -change << 1 | 1 if change < 0 else change << 1
            while signed >= 64:
                table.append(0x40 | signed & 63)
                signed >>= 6
            table.append(signed)
    inner = (
        without_positions(each, keep_lines=keep_lines) if isinstance(each, types.CodeType) else each
        for each in code.co_consts
    )
    return code.replace(co_linetable=bytes(table), co_consts=tuple(inner))


def bytecode(name: str, source: bytes) -> bytes:
    # Pyodide builds its JavaScript classes' signatures from its own docstrings.
    level = 1 if name.startswith("_pyodide/") else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    code = without_positions(code, keep_lines=name.startswith(("highestdie/", "main")))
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
    # A frozen module is built into the interpreter, though it names a file.
    modules = [each for each in modules if getattr(each.__spec__, "origin", "") != "frozen"]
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
        files = {name: archive.read(name) for name in needed if not name.startswith(ONLY_FOR_THOSE)}
        write_archive(STAGING / "stdlib.zip", files | {k: v.encode() for k, v in STAND_INS.items()})
        for module in EXTRAS:
            importlib.import_module(module)
        later = loaded_from(library) & set(archive.namelist()) - needed
        extras = {name: app[name] for name in loaded_from(str(APP)) - kept.keys()}
        write_archive(STAGING / "extras.zip", extras | {name: archive.read(name) for name in later})


if __name__ == "__main__":
    main()
