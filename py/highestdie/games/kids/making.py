"""Random kids, a line at a time."""

from dataclasses import replace

from highestdie.core import Dice, Lists
from highestdie.core.dice import draw, pick
from highestdie.core.lists import ListKind
from highestdie.core.schema import MOST_NAME
from highestdie.core.state import PRONOUNS
from highestdie.games.kids.kid import Kid
from highestdie.games.kids.moves import TYPES
from highestdie.games.kids.numbers import SUGGESTED_STATS

LISTS = (
    ListKind("names", "Names", ("name",), ("name",), short=("name",)),
    ListKind("surnames", "Surnames", ("surname",), ("surname",), short=("surname",)),
    ListKind("abilities", "Special abilities", ("type", "ability"), ("ability",)),
    ListKind("pockets", "Things in pockets"),
    ListKind("secrets", "Notes to start from"),
    ListKind("ties", "Shared history"),
)
LINES = ("name", "pronouns", "type", "protege", "stats", "abilities", "pockets", "notes")


def reroll(kid: Kid, line: str, dice: Dice, lists: Lists) -> Kid:
    match line:
        case "name":
            parts = (lists.column("names", "name"), lists.column("surnames", "surname"))
            return replace(kid, name=" ".join(pick(dice, each) for each in parts)[:MOST_NAME])
        case "pronouns":
            return replace(kid, pronouns=pick(dice, PRONOUNS))
        case "type":
            return replace(kid, type=pick(dice, [*TYPES.values()]))
        case "protege":
            return replace(kid, protege=dice.roll(6) == 6)
        case "stats":
            a, b, c, d = draw(dice, SUGGESTED_STATS, 4)
            return replace(kid, forceful=a, agile=b, insightful=c, charming=d)
        case "fight_hurt":
            return replace(kid, fight_hurt=1 + dice.roll(2))
        case "abilities":
            fitting = lists.column("abilities", "ability", type=kid.kind)
            return replace(kid, abilities=(pick(dice, fitting),))
        case "pockets":
            return replace(kid, pockets=tuple(draw(dice, lists.column("pockets"), 3)))
        case _:
            return replace(kid, notes=pick(dice, lists.column("secrets")))
