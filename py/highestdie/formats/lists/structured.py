"""Lists in JSON or YAML, and as virtual tabletops export them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from highestdie.formats.lists.grids import Grid, Line, span
from highestdie.formats.lists.markdown import plain
from highestdie.formats.versions import parse

_YAML_LINE = re.compile(r" {0,24}(?:#.*|---|- .*|[^:]{1,80}:(?: .*)?)?")
_YAML_SIGN = re.compile(
    r"""^[^\n:]{1,80}:(?: *\n +(?:- |[^\n:]{1,80}: )| \[)|^ *- ["']|^- \w+: .*\n +\w+: """,
    re.MULTILINE,
)
# Aliases can multiply a small file, and deep nesting would take the engine down.
_YAML_BEYOND_US = re.compile(r"(?:^|[\s\[,])[&*]\w+\s*(?:$|[,\]\[])|(?:[-?] +){4}", re.MULTILINE)
_ROLL20 = re.compile(r"!import-table-item --(.*?) --(.*?) --(\d+)")
_TEXTS = ("text", "result", "entry", "description", "name", "value")


def grids(text: str) -> list[Grid]:
    """Nothing, if the text is in none of these forms."""
    if re.match(r"""\s*(?:\[\s*["\[{\]]|\{\s*")""", text):
        return [*_tables("", parse(text))]
    tables: dict[str, list[Any]] = {}
    for line in text.split("\n"):
        if found := _ROLL20.match(line[:3000]):
            tables.setdefault(found[1], []).append({"text": found[2], "weight": found[3]})
    lines = [each.rstrip() for each in text.split("\n")]
    simple = all(map(_YAML_LINE.fullmatch, lines)) and not _YAML_BEYOND_US.search(text)
    if tables or not (simple and _YAML_SIGN.search(text)):
        return [*_tables("", tables)]
    return _yaml(text)


def _yaml(text: str) -> list[Grid]:
    import yaml  # The page fetches it on first use.

    depth = 0
    try:
        for event in yaml.parse(text, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(
                event, yaml.CollectionEndEvent
            )
            if depth > 8 or isinstance(event, yaml.AliasEvent):
                return []
        # This loader makes nothing but text, so "No" and "1.10" stay as they were written.
        return [grid for each in yaml.load_all(text, yaml.BaseLoader) for grid in _tables("", each)]
    except yaml.YAMLError:
        return []


def _cell(value: Any) -> str:
    if isinstance(value, list):
        ranged = len(value) == 2 and all(type(each) is int for each in value)
        return ("-" if ranged else "; ").join(map(_cell, value))
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_cell(each)}" for key, each in value.items())
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _holds_tables(item: Any) -> bool:
    inner = item.items() if isinstance(item, dict) else ()
    return any(
        key in ("results", "entries", "rows", "items") and isinstance(each, list)
        for key, each in inner
    )


def _tables(title: str, value: Any) -> Iterator[Grid]:
    if isinstance(value, dict):
        if value and all(span(key) and isinstance(each, str) for key, each in value.items()):
            yield from _tables(title, [[*each] for each in value.items()])
            return
        named = _cell(value.get("name") or value.get("title"))
        for key, each in value.items():
            if not (_holds_tables(value) and not _holds_tables({key: each})):
                yield from _tables(named or key, each)
    elif isinstance(value, list) and any(map(_holds_tables, value)):
        yield from (grid for each in value for grid in _tables(title, each))
    elif isinstance(value, list) and value:
        yield _grid(title, value)


def _grid(title: str, items: list[Any]) -> Grid:
    header: tuple[str, ...] = ()
    rows = [each if isinstance(each, list) else [each] for each in items]
    if all(isinstance(each, dict) for each in items) and {*items[0]} & {*items[-1]}:
        if "range" in items[0]:
            items = [_exported(each) for each in items]
        header = tuple(dict.fromkeys(key for each in items for key in each))[:40]
        rows = [[each.get(key) for key in header] for each in items]
    lines = (Line(n, tuple(map(_cell, row))) for n, row in enumerate(rows, 1))
    return Grid(title, tuple(lines), header)


def _exported(result: dict[str, Any]) -> dict[str, Any]:
    """A virtual tabletop's result: its words, among much bookkeeping, and maybe as HTML."""
    words = _cell(next((result[key] for key in _TEXTS if result.get(key)), ""))[:8000]
    words = re.sub(r"@\w+\[[^\]\[]*\]\{([^{}]*)\}", r"\1", re.sub(r"</?\w[^<>]*>", " ", words))
    return {"range": result.get("range"), "text": " ".join(plain(words).split())}
