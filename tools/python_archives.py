"""Runs inside Pyodide: writes the app and the standard modules it needs as archives of bytecode.

The modules kept are those loaded once Pyodide has started and every module of the app has been
imported, plus the few below that are only imported on use. What the GM, the map and reading
files need goes into more archives, which the page fetches on first use.
"""

import ast
import dis
import importlib
import importlib.util
import marshal
import sys
import types
import zipfile
from collections.abc import Mapping
from pathlib import Path

from tools.precompiling import bytecode, note_generated, patterns_so_far
from tools.shaking import shaken

STAGING = Path("/staging")
APP = STAGING / "app"
LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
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
OUR_EXTRAS = (
    "highestdie/formats/lists/",
    "highestdie/formats/web_pages",
    *(f"highestdie/ui/pages/{name}" for name in ("lists/", "printing", "keepsake", "screen")),
)
"""Nobody's first minutes need these, so they come with the libraries."""
FOR_THE_GM = (
    *(
        f"highestdie/core/{name}.py"
        for name in (
            *("adventures", "campaigns", "casting", "episodes", "fights", "inventing", "leading"),
            *("rerolling", "routes", "scenes", "solo"),
        )
    ),
    "highestdie/formats/adventure_files.py",
    "highestdie/formats/prose.py",
    "highestdie/formats/threads.py",
    "highestdie/ui/pages/alone.py",
    "highestdie/ui/pages/table/",
    *(
        f"highestdie/ui/parts/{name}.py"
        for name in ("calls", "dispatch", "drafting", "ending", "opponents", "running")
    ),
    *(
        f"highestdie/ui/games/{game.name}/{name}.py"
        for game in APP.glob("highestdie/ui/games/*/")
        for name in ("oracle", "solo", "table")
    ),
    *(
        f"highestdie/games/{game.name}/content/{name}/"
        for game in APP.glob("highestdie/games/*/")
        for name in ("adventures", "city", "spares")
    ),
    *(
        f"highestdie/games/{game.name}/content/{name}.json"
        for game in APP.glob("highestdie/games/*/")
        for name in (
            "goals",
            "twists",
            "climaxes",
            "places",
            "grown-ups",
            "who",
            "what",
            "where",
            "why",
        )
    ),
)
"""The GM's screens and generators, which a player's phone never runs."""
FOR_THE_MAP = (
    "highestdie/formats/stories.py",
    "highestdie/ui/pages/known.py",
    *(f"highestdie/ui/parts/{name}.py" for name in ("gazetteer", "maps", "stage", "storybook")),
    *(f"highestdie/ui/games/{game.name}/map.svg" for game in APP.glob("highestdie/ui/games/*/")),
)
"""The map and the story, which a player may open too."""
PARTS = {"gm": FOR_THE_GM, "map": FOR_THE_MAP}
LATER = FOR_THE_GM + FOR_THE_MAP
_ABSENT = """
__all__ = ()
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
"""
# PyScript runs scripts, in `globals`. Pyodide's start wants the value of "import sys; sys".
_RUNS_SOURCE = """
from importlib import import_module as pyimport_impl
def eval_code(source, scope=None, *, globals=None):
    if globals is not None:
        return exec(source, globals)
    statements, _, last = source.rpartition(";")
    exec(statements, scope)
    return eval(last, scope)
"""
_UNUSED_OF_ASYNCIO = (
    "base_events streams subprocess locks queues protocols transports taskgroups threads timeouts"
)
# Pyodide imports these for sockets, processes, threads, disassembly and installing packages, and
# never calls them here.
# Every name in a stand-in is None, so a call would fail aloud.
STAND_INS = {
    **dict.fromkeys(
        ("ipaddress.py", "signal.py", "socket.py", "subprocess.py", "tempfile.py"), _ABSENT
    ),
    **{f"asyncio/{name}.py": _ABSENT for name in _UNUSED_OF_ASYNCIO.split()},
    "zipfile/__init__.py": _ABSENT,
    # Pyodide parses and rewrites the source that it runs, and writes help for its classes' methods.
    **dict.fromkeys(("ast.py", "token.py", "tokenize.py"), _ABSENT),
    "_pyodide/_base.py": _ABSENT + _RUNS_SOURCE,
    "pyodide/_package_loader.py": (
        f"{_ABSENT}class _Folder:\n def __str__(self): return '/lib'\n"
        "SITE_PACKAGES = DSO_DIR = _Folder()\ndef init_loaded_packages(): ..."
    ),
    "_pyodide/docstring.py": "def get_cmeth_docstring(_function): return ''",
    # `fractions` only asks whether a number is one.
    "decimal.py": "class Decimal: ...",
    "importlib/resources/__init__.py": _ABSENT,
    "dis.py": f"{_ABSENT}COMPILER_FLAG_NAMES = {dis.COMPILER_FLAG_NAMES}",
    "shutil.py": f"{_ABSENT}register_archive_format = register_unpack_format = lambda *_, **__: 0",
    # The Markdown parser traces its work through this. Nothing else logs.
    "logging/__init__.py": (
        f"{_ABSENT}import types\nDEBUG = 10\n"
        "def getLogger(_name): return types.SimpleNamespace(debug=lambda *_: None)"
    ),
    "asyncio/unix_events.py": (
        "from .events import BaseDefaultEventLoopPolicy as DefaultEventLoopPolicy\n"
        "__all__ = ('DefaultEventLoopPolicy',)"
    ),
}
ONLY_FOR_THOSE = (
    *("bz2", "_compression", "random", "selectors", "zipfile/_path", "opcode", "_opcode_metadata"),
    *(f"asyncio/{name}" for name in ("base_subprocess", "selector_events", "sslproto")),
    *("asyncio/staggered", "asyncio/trsock", "asyncio/mixins", "heapq", "importlib/resources/"),
)
NEVER_CALLED = {"inspect.py": ("_main", "_ClassFinder")}
"""Definitions that serve a command line, or read source."""
_ENTITIES_ON_USE = b"""
def __getattr__(name):
    if name != "entities":
        raise AttributeError(name)
    return __import__("html.entities").entities
"""
UNUSED_BY_PYSCRIPT = ("pyscript/fs.py", "pyscript/media.py", "pyscript/web.py")
# Python reads these before `sitecustomize`, so they are in a real zip.
READ_FIRST = ("encodings/__init__.py", "encodings/aliases.py", "encodings/utf_8.py")
# These need a page, so they are not imported here. They add no standard modules of their own.
NEED_A_PAGE = ("main", "pyscript", "highestdie.browser")


def archive_of(files: Mapping[str, bytes]) -> bytes:
    """What tools/page_importer.py reads."""
    # Text packs better beside other text.
    ordered = sorted(files.items(), key=lambda each: (each[0].endswith(".py"), each[0]))
    return marshal.dumps(
        {n: bytecode(n, data) if n.endswith(".py") else data for n, data in ordered}
    )


def _without(source: bytes, names: tuple[str, ...]) -> bytes:
    tree = ast.parse(source)
    tree.body = [each for each in tree.body if getattr(each, "name", "") not in names]
    return ast.unparse(tree).encode()


def write_library(files: dict[str, bytes]) -> None:
    first = {name: files.pop(name) for name in READ_FIRST}
    first["sitecustomize.py"] = Path(__file__).with_name("page_importer.py").read_bytes()
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
    with zipfile.ZipFile(STAGING / "stdlib.out", "w") as archive:
        for name, source in first.items():
            archive.writestr(zipfile.ZipInfo(f"{name}c"), header + bytecode(name, source))
        archive.writestr(zipfile.ZipInfo("library"), archive_of(files))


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


def _standard_modules(names: set[str], additions: Mapping[str, str]) -> dict[str, bytes]:
    with zipfile.ZipFile(LIBRARY) as archive:
        files = {name: archive.read(name) for name in names & set(archive.namelist())}
    return files | {name: files[name] + more.encode() for name, more in additions.items()}


def _library(needed: set[str], additions: Mapping[str, str]) -> dict[str, bytes]:
    files = _standard_modules({n for n in needed if not n.startswith(ONLY_FOR_THOSE)}, additions)
    files |= {name: _without(files[name], unused) for name, unused in NEVER_CALLED.items()}
    # PyScript only escapes. The names of entities come with the extras, which unescape.
    files["html/__init__.py"] = (
        files["html/__init__.py"]
        .replace(b"from html.entities import html5 as _html5", _ENTITIES_ON_USE)
        .replace(b"_html5", b"__getattr__('entities').html5")
    )
    return files | {name: source.encode() for name, source in STAND_INS.items()}


def write_app(files: dict[str, bytes]) -> None:
    later_in: dict[str, str] = {}
    for part, starts in PARTS.items():
        held = {name: data for name, data in files.items() if name.startswith(starts)}
        (STAGING / f"{part}.out").write_bytes(archive_of(held))
        later_in |= dict.fromkeys(sorted(held), part)
    shipped = {name: files[name] for name in files.keys() - {*UNUSED_BY_PYSCRIPT, *later_in}}
    shipped["later"] = marshal.dumps(later_in)
    (STAGING / "app.out").write_bytes(archive_of(shipped))


def main() -> None:
    (APP / "highestdie/wording/labels.py").unlink()
    app = {str(p.relative_to(APP)): p.read_bytes() for p in APP.rglob("*") if p.is_file()}
    classes, tuples = note_generated("dataclasses", exec), note_generated("collections", eval)
    import_the_app([name for name in sorted(app) if not name.startswith(OUR_EXTRAS + LATER)])
    if strays := [name for name in loaded_from(str(APP)) if name.startswith(LATER)]:
        raise ImportError(f"A player's screens import {strays}.")
    additions = {
        "dataclasses.py": classes(),
        "collections/__init__.py": tuples(),
        "re/_compiler.py": patterns_so_far(),
    }
    import_the_app([name for name in sorted(app) if name.startswith(LATER)])
    used, needed = loaded_from(str(APP)), loaded_from(LIBRARY) - {"html/entities.py"}
    ours = ("highestdie/", "pyscript/", "main.py")
    kept = {name: data for name, data in app.items() if name in used or name.startswith(ours)}
    kept = {name: data for name, data in kept.items() if not name.startswith(OUR_EXTRAS)}
    library = _library(needed, additions)

    import_the_app([name for name in sorted(app) if name.startswith(OUR_EXTRAS)])
    for module in EXTRAS:
        importlib.import_module(module)
    later = _standard_modules(loaded_from(LIBRARY) - needed, {})
    extras = {name: app[name] for name in loaded_from(str(APP)) - kept.keys()} | later
    (STAGING / "extras.out").write_bytes(archive_of(extras))

    theirs = {n: data for n, data in kept.items() if not n.startswith(("highestdie/", "main.py"))}
    whole = (data for n, data in (kept | extras).items() if n.endswith(".py") and n not in theirs)
    lean = shaken(library | theirs, whole, (STAGING / "callers").read_bytes())
    write_library({name: lean[name] for name in library})
    write_app(kept | {name: lean[name] for name in theirs})
    # For the tests, which check that nothing else is imported.
    (STAGING / "names.out").write_text(" ".join({*library, *later} - STAND_INS.keys()))
