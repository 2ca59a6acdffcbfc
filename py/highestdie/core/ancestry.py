"""Telling a newer copy from one that has changed separately.

Each stored copy has a writer id of its own, and counts its changes under that id. One copy is
newer than another when it has seen all that the other has, and more: a version vector.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from highestdie.core.dice import Dice, pick
from highestdie.core.schema import Count, Id, Size

MOST_WRITERS = 24
Ancestry = Annotated[dict[Id, Count], Size(MOST_WRITERS)]
Standing = Literal["new", "same", "newer", "older", "diverged"]


def new_id(dice: Dice, length: int = 10) -> str:
    """A random id. It starts with a digit, so it is never a word that a route might use."""
    letters = "0123456789abcdefghijklmnopqrstuvwxyz"
    return pick(dice, letters[:10]) + "".join(pick(dice, letters) for _ in range(length - 1))


def new_writer(dice: Dice) -> str:
    return new_id(dice, 5)


def advanced(ancestry: Mapping[str, int], writer: str) -> dict[str, int]:
    """The ancestry after one more change. The writer heard from longest ago may be forgotten."""
    others = [(key, count) for key, count in ancestry.items() if key != writer]
    return dict([*others, (writer, ancestry.get(writer, 0) + 1)][-MOST_WRITERS:])


def joined(ours: Mapping[str, int], theirs: Mapping[str, int]) -> dict[str, int]:
    """The ancestry of a copy that has seen both."""
    seen = [(key, max(ours.get(key, 0), theirs.get(key, 0))) for key in {**ours, **theirs}]
    return dict(seen[-MOST_WRITERS:])


def compare(theirs: Mapping[str, int], ours: Mapping[str, int]) -> Standing:
    """How their copy stands to ours.

    >>> compare({"a": 2}, {"a": 1}), compare({"a": 2}, {"a": 1, "b": 1})
    ('newer', 'diverged')
    """
    ahead = any(count > ours.get(key, 0) for key, count in theirs.items())
    behind = any(count > theirs.get(key, 0) for key, count in ours.items())
    if ahead:
        return "diverged" if behind else "newer"
    return "older" if behind else "same"


def standing(alike: bool, theirs: Mapping[str, int], ours: Mapping[str, int]) -> Standing:
    compared = compare(theirs, ours)
    # The same history with different contents means that one was edited outside the app.
    return "same" if alike else "diverged" if compared == "same" else compared
