"""A table's own lists, to and from CSV, TSV and pasted rule text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from highestdie.core import FormatError
from highestdie.core.lists import FoundLine, ListKind, Row
from highestdie.formats.text import check_size

MOST_BYTES = 1_000_000
_HEADER_WITHIN = 30
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_SYNONYMS = {
    "description": "text",
    "occupation": "name",
    "startingwealth": "wealth",
    "startinggear": "gear",
    "equipment": "gear",
}


class Imported(NamedTuple):
    kind: ListKind
    rows: tuple[Row, ...]
    problems: tuple[str, ...]
    """Each line that looks like an entry and can't be read, with its number and cause."""
    passed_over: int
    """How many lines were prose, or a title above the header."""
    ignored: tuple[str, ...] = ()
    """The headings of columns that this list has no use for."""


class _Header(NamedTuple):
    fit: tuple[int, bool, int]
    kind: ListKind
    delimiter: str
    line: int
    columns: list[str]
    ignored: tuple[str, ...]


def read_list(text: str, kinds: Sequence[ListKind], expected: ListKind | None = None) -> Imported:
    """Work out which list a text holds, and read it. `expected` settles what is unclear."""
    check_size(len(text.encode()), MOST_BYTES)
    text = re.sub("\r\n?|\u2028", "\n", text.removeprefix("\ufeff"))
    # Chat apps wrap pasted tables in code fences. Blanking them keeps the line numbers.
    text = re.sub(r"(?m)^```\w*$", "", text)
    if header := _find_header(text, kinds, expected):
        return _gather(header.kind, _read_cells(text, header))._replace(ignored=header.ignored)
    for kind in kinds:
        found = list(kind.read_printed(text)) if kind.read_printed else []
        if any(each.row for each in found) or (
            expected in (None, kind) and any(e.problem for e in found)
        ):
            return _gather(kind, found)
    if expected and len(expected.required) == 1:
        lines = enumerate(text.split("\n"), 1)
        column = expected.required[0]
        return _gather(
            expected, (FoundLine(n, {column: line}) for n, line in lines if line.strip())
        )
    raise FormatError(
        "No list was found in that. A spreadsheet needs a header row, such as: "
        f"{', '.join((expected or kinds[0]).columns)}. "
        "To paste one entry a line, open its list first."
    )


def write_list(kind: ListKind, rows: Iterable[Row]) -> str:
    """CSV that a spreadsheet opens as it is, with no cell that it would run as a formula."""
    out = io.StringIO()
    # Quoting every cell keeps a spreadsheet that expects semicolons from splitting one.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow([kind.title] if kind.columns == ("text",) else kind.columns)
    for row in map(kind.export, rows):
        cells = (row.get(column, "") for column in kind.columns)
        writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    # Without the byte order mark, Excel reads the file as Windows-1252.
    return "\ufeff" + out.getvalue()


def merged(
    kind: ListKind, current: Sequence[Row], new: Sequence[Row], add: bool
) -> tuple[Row, ...]:
    """The list after an import. Slots that the import leaves empty keep what they had."""
    if kind.slot:
        filled = {kind.slot_of(row): row for row in new}
        return tuple(filled.get(kind.slot_of(row), row) for row in current)
    if not add:
        return tuple(new)
    known = {kind.cells(row) for row in current}
    return (*current, *(row for row in new if kind.cells(row) not in known))


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", re.sub(r"\(.*", "", text.lower())).removesuffix("s")


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's first line, with its cells or with what is wrong with it."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error:
            span = f", which runs on to line {reader.line_num}" if reader.line_num > line else ""
            yield line, f"it has an unmatched quotation mark or an enormous cell{span}"


def _find_header(text: str, kinds: Sequence[ListKind], expected: ListKind | None) -> _Header | None:
    """The row, delimiter and list that agree on the most columns."""
    found = []
    for kind in kinds:
        names = {
            _letters(name): column for name, column in _SYNONYMS.items() if column in kind.columns
        }
        names |= {_letters(column): column for column in kind.columns}
        if kind.columns == ("text",):
            names = (names if kind == expected else {}) | {_letters(kind.title): "text"}
        for delimiter in ",;\t":
            rows = list(islice(_rows(text, delimiter), _HEADER_WITHIN))
            for at, (line, cells) in enumerate(rows):
                columns = [names.get(_letters(cell), "") for cell in cells]
                matched = len({*columns} - {""}) if isinstance(cells, list) else 0
                # One word alone on a line is a header only at the very top.
                alone = matched == 1 and at <= 2 and len(kind.required) == 1
                if matched > 1 or (alone and {*kind.required} <= {*columns}):
                    fit = (matched, kind == expected, -len(kind.columns))
                    named = zip(cells, columns, strict=True)
                    ignored = tuple(
                        cell.strip() for cell, name in named if cell.strip() and not name
                    )
                    found.append(_Header(fit, kind, delimiter, line, columns, ignored))
    best = max(found, key=lambda each: each.fit, default=None)
    if best and (missing := [name for name in best.kind.required if name not in best.columns]):
        raise FormatError(f"Line {best.line}: this list needs a column named “{missing[0]}”.")
    if best and (twice := [name for name in best.kind.columns if best.columns.count(name) > 1]):
        raise FormatError(f"Line {best.line}: two columns are named “{twice[0]}”.")
    return best


def _read_cells(text: str, header: _Header) -> Iterator[FoundLine]:
    kind, width = header.kind, len(header.columns)
    for line, cells in _rows(text, header.delimiter):
        if line < header.line:
            if "".join(cells).strip():
                yield FoundLine(line)
        elif isinstance(cells, str):
            yield FoundLine(line, problem=cells)
        elif line > header.line and "".join(cells).strip():
            if width == 1:
                cells = [f"{header.delimiter} ".join(cells).rstrip(f"{header.delimiter} ")]
            row = {
                name: _unguarded(cell)
                for name, cell in zip(header.columns, cells, strict=False)
                if name
            }
            if "".join(cells[width:]).strip():
                yield FoundLine(line, problem=f"it has more cells than the header's {width}")
            elif (
                all(_letters(cell) == _letters(name) for name, cell in row.items()) and len(row) > 1
            ):
                yield FoundLine(line)
            elif not kind.slot or any(c.strip() for n, c in row.items() if n not in kind.slot):
                yield FoundLine(line, row)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _gather(kind: ListKind, found: Iterable[FoundLine]) -> Imported:
    rows: list[Row] = []
    problems: list[str] = []
    slots: dict[tuple[str, ...], int] = {}
    passed_over = 0
    for line, cells, problem in list(found):
        try:
            if problem:
                raise FormatError(problem)
            if cells is None:
                passed_over += 1
                continue
            row = kind.checked(cells)
            if kind.slot and slots.setdefault(kind.slot_of(row), line) != line:
                raise FormatError(f"line {slots[kind.slot_of(row)]} already fills that slot")
            rows.append(row)
        except FormatError as error:
            problems.append(f"Line {line}: {error}.")
    if len(rows) > kind.most:
        raise FormatError(f"This list takes {kind.most:,} entries at most, not {len(rows):,}.")
    if not rows and not problems:
        raise FormatError("That has a header but no entries.")
    return Imported(kind, tuple(rows), tuple(problems), passed_over)
