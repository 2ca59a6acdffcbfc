"""Opponents: a motive, risks and obstacles, and no numbers."""

from dataclasses import dataclass

from highestdie.core.dice import Dice, pick
from highestdie.core.lists import Lists
from highestdie.core.schema import Line
from highestdie.core.table import Opponent


@dataclass(frozen=True)
class Adversary(Opponent):
    motive: Line = ""
    risks: Line = ""
    obstacles: Line = ""


def draw_adversary(dice: Dice, lists: Lists, present: tuple[Opponent, ...]) -> Adversary:
    """One who is not at the table already, while there are any left."""
    rows, taken = lists.rows("opponents"), {each.name for each in present}
    row = pick(dice, [each for each in rows if each.get("name") not in taken] or rows)
    name, motive, risks, obstacles = (
        row.get(key, "") for key in ("name", "motive", "risks", "obstacles")
    )
    return Adversary(name, motive=motive, risks=risks, obstacles=obstacles)
