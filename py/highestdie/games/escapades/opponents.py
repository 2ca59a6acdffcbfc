"""Opponents: a motive, risks and obstacles, and no numbers."""

from dataclasses import dataclass, replace

from highestdie.core import Character, Dice, Lists, Table
from highestdie.core.dice import pick
from highestdie.core.schema import MOST_NAME, ForGm, Line
from highestdie.core.table import Opponent, Played


@dataclass(frozen=True)
class Adversary(Opponent):
    motive: ForGm[Line] = ""
    risks: ForGm[Line] = ""
    obstacles: ForGm[Line] = ""


def draw_adversary(dice: Dice, lists: Lists, present: tuple[Opponent, ...]) -> Adversary:
    """One who is not at the table already, while there are any left."""
    rows, taken = lists.rows("opponents"), {each.name for each in present}
    row = pick(dice, [each for each in rows if each.get("name") not in taken] or rows)
    name, motive, risks, obstacles = (
        row.get(key, "") for key in ("name", "motive", "risks", "obstacles")
    )
    return Adversary(name, motive=motive, risks=risks, obstacles=obstacles)


def open_solo(table: Table, hero: Character, dice: Dice, lists: Lists) -> Played:
    """A solo game opens in the middle of things, with someone in the way."""
    foe, name = draw_adversary(dice, lists, ()), f"The tale of {hero.title}"[:MOST_NAME]
    return replace(table.facing(dice, foe), name=name, threads=(f"{foe.name}: why now?",)), (
        f"You are {hero.title}, {hero.summary}. {pick(dice, lists.column('openings'))}\n"
        f"In your way: {foe.name}." + f" Motive: {foe.motive}." * bool(foe.motive)
    )
