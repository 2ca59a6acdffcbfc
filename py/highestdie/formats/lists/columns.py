"""Which column of a grid is which column of a list, and which only say how often to draw."""

from collections.abc import Sequence
from functools import cache

from highestdie.core.lists import ListKind
from highestdie.formats.lists.grids import Grid, letters, names_a_die, span

_SYNONYMS = {
    "description": "text",
    "occupation": "name",
    "startingwealth": "wealth",
    "startinggear": "gear",
    "equipment": "gear",
    "want": "motive",
    "motive": "want",
    "goodat": "skill",
}
_ANY_ENTRY = (
    "result",
    "entry",
    "entrie",
    "item",
    "outcome",
    "value",
    "option",
    "text",
    "name",
    "description",
)
_WEIGHTS = ("weight", "chance", "frequency", "probability", "odd")
_ROLLS = ("roll", "range", "die", "dice", "number", "no", "id", "min", "max", "from", "to")


@cache
def _names(kind: ListKind) -> dict[str, str]:
    names = {name: column for name, column in _SYNONYMS.items() if column in kind.columns}
    own = dict.fromkeys((letters(kind.title), letters(kind.id)), kind.lead)
    return own | names | {letters(column): column for column in kind.columns}


def _counts(cell: str) -> bool:
    return letters(cell) in (*_WEIGHTS, *_ROLLS) or names_a_die(cell) or cell.strip() in ("#", "%")


def headings(cells: Sequence[str], kind: ListKind) -> int:
    """How many of these cells read as the headings of a list's columns."""
    short = [each for each in cells[:40] if len(each) < 40 and not span(each.partition(" ")[0])]
    known = {_names(kind).get(letters(each), "") for each in short} - {""}
    general = any(letters(each) in _ANY_ENTRY for each in short) and kind.lead not in known
    counting = len(cells) > 1 and any(_counts(c) and letters(c) not in _names(kind) for c in short)
    numbered = any(span(each) for each in cells[:40])
    return 0 if numbered else len(known) + general + counting


def _is_numbers(grid: Grid, at: int) -> bool:
    cells = [each.strip("% ").replace(",", ".") for each in grid.column(at)]
    numeric = sum(bool(span(each)) or each.replace(".", "", 1).isdecimal() for each in cells)
    return 4 * numeric >= 3 * len(cells)


def tidied(grid: Grid, kind: ListKind) -> Grid:
    """With its header found, and tables that were printed side by side put one under the other."""
    first, body = grid.lines[:1], grid._replace(lines=grid.lines[1:])
    if not grid.header and first and grid.width > 1 and body.lines:
        over_numbers = (
            body.column(0)
            and _is_numbers(body, 0)
            and not span(first[0].cells[0] if first[0].cells else "")
        )
        if headings(first[0].cells, kind) or (over_numbers and "".join(first[0].cells[:1])):
            grid = body._replace(header=first[0].cells)
    header = [letters(each) for each in grid.header]
    numbers = [_is_numbers(grid, at) for at in range(min(40, grid.width))]
    for step in range(1, len(numbers) // 2 + 1):
        times = len(numbers) // step
        repeats = header == header[:step] * times and numbers == numbers[:step] * times
        if repeats and not all(numbers) and (numbers[0] or any(header)):
            parts = [
                line._replace(cells=line.cells[at : at + step])
                for at in range(0, grid.width, step)
                for line in grid.lines
            ]
            parts = [each for each in parts if "".join(each.cells).strip()]
            if numbers[0]:
                parts.sort(key=lambda each: span(each.cells[0]) or (0, 0))
            return grid._replace(header=grid.header[:step], lines=tuple(parts))
    return grid


def worded(grid: Grid, kind: ListKind) -> list[int]:
    """The columns that could be one of the list's."""
    named = [at for at, each in enumerate(grid.header) if letters(each) in _names(kind)]
    if not {*kind.slot} <= {letters(each) for each in grid.header}:
        named = [at for at in named if letters(grid.header[at]) not in kind.slot]
    found = [at for at in range(min(40, grid.width)) if at in named or not _is_numbers(grid, at)]
    return found or [grid.width - 1]


def guess(grid: Grid, kind: ListKind) -> dict[int, str]:
    usable, header = worded(grid, kind), [letters(each) for each in grid.header] + [""] * 40
    found: dict[int, str] = {}
    for at in usable:
        if (name := _names(kind).get(header[at])) and name not in found.values():
            found[at] = name
    spare = sorted(
        (at for at in usable if at not in found), key=lambda at: header[at] not in _ANY_ENTRY
    )
    if kind.lead not in found.values():
        found[(spare or usable)[0]] = kind.lead
        spare = spare[1:]
    if not any(header) and spare and kind.about:
        found[spare[0]] = kind.about
    return found


def is_uneven(grid: Grid, kind: ListKind) -> bool:
    """Whether the source makes some entries likelier than others."""
    if any(
        names_a_die(each) and each.strip()[0] in "23456789" for each in (grid.title, *grid.header)
    ):
        return True
    for at in {*range(min(40, grid.width))} - {*worded(grid, kind)}:
        cells, heading = grid.column(at), letters("".join(grid.header[at : at + 1]))
        spans = [*filter(None, map(span, cells))]
        counted = spans == sorted({*spans}) and len(spans) == len(cells) and heading not in _WEIGHTS
        if len({high - low for low, high in spans} if counted else {*cells}) > 1 or heading in (
            "min",
            "from",
        ):
            return True
    return False
