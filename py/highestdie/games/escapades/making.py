"""Random heroes, a line at a time, and the oracle's surprises."""

from dataclasses import replace
from typing import TypeVar

from highestdie.core.dice import Dice, draw, pick
from highestdie.core.lists import Lists, Row
from highestdie.core.state import PRONOUNS
from highestdie.games.escapades.harm import swapped
from highestdie.games.escapades.hero import Escapade, Gear, Hero
from highestdie.games.escapades.numbers import (
    ESCAPADE_TABLES,
    GREATER_DIE,
    LESSER_DIE,
    MOST_ESCAPADES,
)

_T = TypeVar("_T")
LINES = ("culture", "name", "pronouns", "occupation", "d10", "trait", "escapades")


def items(cell: str) -> tuple[str, ...]:
    """The things in a gear or contacts cell: split at semicolons or lines, or else at commas."""
    cell = cell.replace("\n", ";").replace("|", ";")
    return tuple(filter(None, map(str.strip, cell.split(";" if ";" in cell else ","))))


def pooled(lists: Lists, column: str) -> list[str]:
    """All the gear, or all the contacts, of every occupation."""
    return sorted({each for cell in lists.column("occupations", column) for each in items(cell)})


def roll_escapade(dice: Dice, lists: Lists, taken: tuple[Escapade, ...]) -> Escapade:
    """Three d6: the table, then the entry. A repeat is rolled again."""
    slots = {(row.get("table"), row.get("roll")): row for row in lists.rows("escapades")}
    # A table's own list could repeat one title throughout, so the rerolling has an end.
    for _ in range(200):
        faces = (dice.roll(6), dice.roll(6), dice.roll(6))
        row = slots.get((ESCAPADE_TABLES[(faces[0] - 1) // 2], f"{faces[1]}.{faces[2]}"), {})
        if row and all(each.title != row.get("title") for each in taken):
            break
    return Escapade(row.get("title", ""), row.get("text", ""), faces)


def with_escapade(hero: Hero, at: int, escapade: Escapade) -> Hero:
    """Replace the escapade at a position, or add one just past the end."""
    return replace(hero, escapades=swapped(hero.escapades, at, escapade))


def _exchanged(held: tuple[_T, ...], old: tuple[_T, ...], new: tuple[_T, ...]) -> tuple[_T, ...]:
    """A list with nothing left of the old occupation's is all the player's own."""
    own = tuple(each for each in held if each not in old)
    return held if held and own == held else (*(each for each in new if each not in own), *own)


def with_occupation(hero: Hero, row: Row, lists: Lists) -> Hero:
    """Change the first occupation. What came with the old one is swapped, and your own stays."""
    old = next(
        (r for r in lists.rows("occupations") if r.get("name") == hero.occupations[0].name), {}
    )

    def kit(source: Row) -> tuple[Gear, ...]:
        return tuple(Gear(name) for name in items(source.get("gear", "")))

    contacts = (items(source.get("contacts", "")) for source in (old, row))
    hero = replace(
        hero,
        gear=_exchanged(hero.gear, kit(old), kit(row)),
        contacts=_exchanged(hero.contacts, *contacts),
    )
    if hero.wealth in ("", old.get("wealth")):
        hero = with_wealth(hero, row.get("wealth", ""), lists)
    first = replace(hero.occupations[0], name=row.get("name", ""))
    return replace(hero, occupations=swapped(hero.occupations, 0, first))


def with_wealth(hero: Hero, wealth: str, lists: Lists) -> Hero:
    return replace(hero, wealth=wealth, ladder=tuple(lists.column("wealth", "level")))


def with_greater_die(hero: Hero, on_culture: bool) -> Hero:
    """Give the d10 to the culture or to the first occupation, and the d8 to the other."""
    culture, occupation = (GREATER_DIE, LESSER_DIE) if on_culture else (LESSER_DIE, GREATER_DIE)
    first = replace(hero.occupations[0], die=occupation)
    return replace(hero, culture_die=culture, occupations=swapped(hero.occupations, 0, first))


def reroll(hero: Hero, line: str, dice: Dice, lists: Lists) -> Hero:
    match line.split("."):
        case ["culture"]:
            return replace(hero, culture=pick(dice, lists.column("cultures", "culture")))
        case ["name"]:
            return replace(
                hero, name=pick(dice, lists.column("names", "name", culture=hero.culture))
            )
        case ["pronouns"]:
            return replace(hero, pronouns=pick(dice, PRONOUNS))
        case ["occupation"]:
            rows = lists.rows("occupations")
            at_home = [
                row for row in rows if row.get("culture", "").lower() == hero.culture.lower()
            ]
            usual = at_home and dice.roll(3) > 1
            return with_occupation(hero, pick(dice, at_home if usual else rows), lists)
        case ["d10"]:
            return with_greater_die(hero, dice.roll(2) == 1)
        case ["trait"]:
            return replace(hero, trait=pick(dice, lists.column("traits")))
        case ["escapades"]:
            rolled: tuple[Escapade, ...] = ()
            for _ in range(dice.roll(MOST_ESCAPADES)):
                rolled = (*rolled, roll_escapade(dice, lists, rolled))
            return replace(hero, escapades=rolled)
        case ["escapades", at]:
            return with_escapade(hero, int(at), roll_escapade(dice, lists, hero.escapades))
        case ["gear"]:
            return replace(hero, gear=tuple(map(Gear, draw(dice, pooled(lists, "gear"), 3))))
        case ["contacts"]:
            return replace(hero, contacts=tuple(draw(dice, pooled(lists, "contacts"), 2)))
        case _:
            return with_wealth(hero, pick(dice, lists.column("wealth", "level")), lists)


def surprising_detail(hero: Hero | None, dice: Dice, lists: Lists) -> str:
    """A detail for the oracle's 3 or 4. One in three comes from the hero's own sheet."""
    own: list[str] = []
    if hero:
        own += [
            f"Someone here knows the story behind “{e.title}”." for e in hero.escapades if e.title
        ]
        own += [f"A contact of yours is mixed up in this: {name}." for name in hero.contacts]
        own += [
            f"Something you lost turns up here: {gear.name}."
            if gear.state == "lost"
            else f"Something you carry is recognised: {gear.name}."
            for gear in hero.gear
        ]
    return pick(dice, own if own and dice.roll(3) == 1 else lists.column("details"))
