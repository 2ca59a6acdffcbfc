"""Collecting the players' characters into a table's party."""

from collections.abc import Sequence
from dataclasses import replace

from highestdie.core import ancestry
from highestdie.core.table import Member, Table


def latest(copies: Sequence[Member]) -> list[Member]:
    """A thread may hold several links to one character. Those that another outdates are dropped."""

    def outdated(one: Member) -> bool:
        others = (other for other in copies if other.id == one.id)
        return any(ancestry.compare(one.ancestry, other.ancestry) == "older" for other in others)

    return [each for each in copies if not outdated(each)]


def with_our_notes(table: Table, theirs: Member) -> Member:
    ours = table.member(theirs.id)
    if ours is None or theirs.character.notes:
        return theirs
    return replace(theirs, character=replace(theirs.character, notes=ours.character.notes))


def collect(table: Table, theirs: Member) -> tuple[Table, ancestry.Standing]:
    """Seat a new character or a newer copy. If both copies have changed, the GM must choose."""
    ours, theirs = table.member(theirs.id), with_our_notes(table, theirs)
    if ours is None:
        return table.seating(theirs), "new"
    stands = ancestry.standing(theirs.character == ours.character, theirs.ancestry, ours.ancestry)
    return table.seating(theirs) if stands in ("newer", "same") else table, stands
