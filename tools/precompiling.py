"""Runs inside Pyodide: compiles ahead of time all that a start would otherwise compile."""

import ast
import importlib
import marshal
import re
import types
import zlib
from collections.abc import Callable
from typing import Any

# Added to the end of a standard module. Whatever was not noted is compiled as usual.
_FINDS_CODE = """
import builtins as _builtins, marshal as _marshal, zlib as _zlib
_NOTED = {noted!r}
def {run}(source, *scopes):
    code = _NOTED.get((len(source), _zlib.crc32(source.encode())))
    return _builtins.{run}(_marshal.loads(code) if code else source, *scopes)
"""
_FINDS_PATTERNS = """
import marshal as _marshal
_NOTED, _compile_afresh = {noted!r}, compile
def compile(p, flags=0):
    found = isinstance(p, str) and _NOTED.get((p, flags))
    return _sre.compile(p, *_marshal.loads(found)) if found else _compile_afresh(p, flags)
"""


def _without_positions(code: types.CodeType) -> types.CodeType:
    """Drop lines and columns. A traceback still names each function, and the line it starts on.

    The table's format is in CPython's Objects/locations.md. Every entry here is of kind 13:
    no change of line and no column, for up to eight instructions.
    """
    table, instructions = bytearray(), len(code.co_code) // 2
    for at in range(0, instructions, 8):
        table += bytes((0x80 | 13 << 3 | min(8, instructions - at) - 1, 0))
    inner = (
        _without_positions(each) if isinstance(each, types.CodeType) else each
        for each in code.co_consts
    )
    return code.replace(co_linetable=bytes(table), co_consts=tuple(inner))


def _is_read(function: ast.FunctionDef) -> bool:
    """`@intent` reads them all, and `@cached` looks for `Attributes`."""
    decorators = [*map(ast.unparse, function.decorator_list)]
    return "intent" in decorators or (
        "cached" in decorators and "Attributes" in ast.unparse(function.args)
    )


def _without_annotations(tree: ast.Module) -> ast.Module:
    """Only two decorators ever read a function's annotations, so the rest are dead weight."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and not _is_read(node):
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
    return tree


def bytecode(name: str, source: bytes | str, mode: str = "exec") -> bytes:
    ours = name.startswith(("highestdie/", "main"))
    lean = _without_annotations(ast.parse(source)) if ours else source
    code = compile(lean, name, mode, dont_inherit=True, optimize=2)
    return marshal.dumps(_without_positions(code))


def note_generated(module: str, run: Callable[..., object]) -> Callable[[], str]:
    """`dataclass` and `namedtuple` write and compile source for each class. Note it from now on."""
    noted: dict[tuple[int, int], bytes] = {}

    def noting(source: str, *scopes: object) -> object:
        noted[len(source), zlib.crc32(source.encode())] = bytecode("<string>", source, run.__name__)
        return run(source, *scopes)

    setattr(importlib.import_module(module), run.__name__, noting)
    return lambda: _FINDS_CODE.format(noted=noted, run=run.__name__)


def patterns_so_far() -> str:
    """Each regular expression in use, as the engine of `re` takes it."""
    compiler: Any = importlib.import_module("re._compiler")
    engine, noted = compiler._sre, {}

    def marshalled(_pattern: str, flags: int, code: list[int], *groups: Any) -> bytes:
        return marshal.dumps((int(flags), [*map(int, code)], *groups))

    compiler._sre = types.SimpleNamespace(**{**vars(engine), "compile": marshalled})
    for kind, pattern, flags in vars(re)["_cache"]:
        if kind is str:
            noted[pattern, int(flags)] = compiler.compile(pattern, int(flags))
    compiler._sre = engine
    return _FINDS_PATTERNS.format(noted=noted)
