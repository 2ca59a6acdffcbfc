"""The shape of a game's rules reference."""

from typing import NamedTuple


class Switch(NamedTuple):
    """A house rule: a ruling that a table may turn the other way."""

    id: str
    label: str
    text: str
    moves: tuple[str, ...] = ()
    """The moves whose rolls it can change."""


class Ruling(NamedTuple):
    """Our reading of a place where the rule text is silent or contradicts itself."""

    text: str
    switch: Switch | None = None


class Section(NamedTuple):
    """One topic. A section with the id of a move explains that move."""

    id: str
    title: str
    paragraphs: tuple[str, ...]
    table: tuple[tuple[str, ...], ...] = ()
    """The first row holds the headings."""
    rulings: tuple[Ruling, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    summary: str = ""
    """What the one-page summary prints above the table. Empty leaves the section off that page."""
