"""What every shape of list is read into."""

import re
from typing import NamedTuple

from highestdie.core.searching import folded

DASH = "[-\u2010-\u2015\u2212]"
NUMBER = rf"\d{{1,4}}(?:\.\d(?!\d)| ?(?:{DASH}|to) ?\d{{1,4}})?\+?"
"""A die's result, or a range of them: 3, 01–05, 96-00, 11+, or 2.4 for two dice."""
_DIE = re.compile(r"(?:roll\W*)?\d{0,2} ?d(?:\d{1,4}|%)\b", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]
    problem: str = ""


class Grid(NamedTuple):
    """One table in a text, or one way to read it."""

    title: str
    lines: tuple[Line, ...]
    header: tuple[str, ...] = ()
    left_out: tuple[tuple[int, str], ...] = ()
    """Lines that are no entries, each with its text."""

    @property
    def width(self) -> int:
        return max(len(self.header), *(len(each.cells) for each in self.lines), 0)

    def column(self, at: int) -> list[str]:
        return [cell for each in self.lines if (cell := "".join(each.cells[at : at + 1]).strip())]


def letters(text: str) -> str:
    """A heading, without what makes no difference to which column or list it names."""
    return re.sub("[^a-z]", "", folded(text[:80]).partition("(")[0]).removesuffix("s")


def names_a_die(text: str) -> bool:
    return bool(_DIE.match(text.strip()))


def span(cell: str) -> tuple[int, int] | None:
    """The first and last result that a cell stands for.

    >>> span("96–00"), span("3."), span("2.4"), span("three")
    ((96, 100), (3, 3), (24, 24), None)
    """
    if not re.fullmatch(rf"[\[(]?{NUMBER}[.):\]]?", cell := cell.strip()):
        return None
    ends = [
        10 ** len(n) if n in ("00", "000") else int(n)
        for n in re.findall(r"\d+", re.sub(r"\.(?=\d)", "", cell))
    ]
    return ends[0], ends[-1]


def follows(before: tuple[int, int], after: tuple[int, int]) -> bool:
    """On a d66, 21 follows 16."""
    return after[0] == before[1] + 1 or (
        before[1] % 10 in (6, 8) and after[0] == before[1] // 10 * 10 + 11
    )
