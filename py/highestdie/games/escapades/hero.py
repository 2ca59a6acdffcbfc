"""An Escapades character's sheet."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple, Self

from highestdie.core.choices import Choices
from highestdie.core.schema import Between, Data, Line, Name, OneOf, Size
from highestdie.core.state import Character, Facts, Lines
from highestdie.games.escapades.numbers import GREATER_DIE, LESSER_DIE, MOST_ESCAPADES
from highestdie.games.escapades.rolls import MAIN_DICE

Die = Annotated[int, OneOf(MAIN_DICE[1:])]


@dataclass(frozen=True)
class Occupation(Data):
    name: Name = ""
    die: Die = LESSER_DIE


@dataclass(frozen=True)
class Escapade(Data):
    title: Line = ""
    text: Line = ""
    dice: Annotated[tuple[Annotated[int, Between(1, 6)], ...], Size(3)] = ()
    """The three dice that found it, if it was rolled."""


@dataclass(frozen=True)
class Gear(Data):
    name: Line = ""
    state: Annotated[str, OneOf(("", "broken", "lost"))] = ""


@dataclass(frozen=True)
class Injury(Data):
    name: Line = ""
    care: Annotated[str, OneOf(("", "needs treatment", "treated"))] = ""


@dataclass(frozen=True)
class Hero(Character):
    culture: Name = ""
    culture_die: Die = GREATER_DIE
    occupations: Annotated[tuple[Occupation, ...], Size(30, 1)] = (Occupation(),)
    trait: Line = ""
    escapades: Annotated[tuple[Escapade, ...], Size(MOST_ESCAPADES, 1)] = (Escapade(),)
    gear: Annotated[tuple[Gear, ...], Size(100)] = ()
    contacts: Lines = ()
    wealth: Name = ""
    ladder: Annotated[tuple[Name, ...], Size(100)] = ()
    """The levels of wealth, poorest first. Kept here so that editing a list changes no one."""
    injuries: Annotated[tuple[Injury, ...], Size(100)] = ()
    episode: Annotated[int, Between(1, 9_999)] = 1
    downtime: Annotated[str, OneOf(("", "open", "grown"))] = ""
    downtime_wealth: Name = ""
    entrance: Line = ""
    """How a replacement comes into the scene."""
    dead: bool = False

    @property
    def summary(self) -> str:
        told = f"{self.culture} {self.occupations[0].name}".strip()
        return f"The late {told}" if self.dead else told

    @property
    def status(self) -> str:
        return "; ".join((self.summary, *(each.name for each in self.injuries)))

    @property
    def in_play(self) -> bool:
        return not self.dead

    @property
    def marks(self) -> set[str]:
        return {self.name, self.trait, self.occupations[0].name, *(e.title for e in self.escapades)}

    def emptied(self) -> Self:
        return replace(super().emptied(), ladder=self.ladder)

    def facts(self) -> Facts:
        def marked(name: str, mark: str) -> str:
            return f"{name} ({mark})" if mark else name

        phase = "dead" if self.dead else "downtime" if self.downtime else ""
        return (
            ("Pronouns", self.pronouns),
            ("Culture", f"{self.culture} d{self.culture_die}"),
            ("Occupation", "\n".join(f"{each.name} d{each.die}" for each in self.occupations)),
            ("Trait", self.trait),
            ("Escapades", "\n".join(f"{e.title}: {e.text}".strip(": ") for e in self.escapades)),
            ("Gear", "\n".join(marked(each.name, each.state) for each in self.gear)),
            ("Contacts", "\n".join(self.contacts)),
            ("Wealth", self.wealth),
            ("Injuries", "\n".join(marked(each.name, each.care) for each in self.injuries)),
            ("Episode", marked(str(self.episode), phase)),
        )


class Edge(NamedTuple):
    """Something on the sheet that can bear on a risk roll."""

    key: str
    name: str
    note: str = ""
    die: int = 0


def edges(hero: Hero) -> dict[str, list[Edge]]:
    """What may apply, help or hinder, under the parameter that lists the chosen ones."""
    return {
        "applies": [
            *(Edge(f"o{n}", o.name, "Occupation", o.die) for n, o in enumerate(hero.occupations)),
            Edge("c", hero.culture, "Culture", hero.culture_die),
        ],
        "helps": [
            Edge("trait", hero.trait, "Trait"),
            *(Edge(f"e{n}", each.title, each.text) for n, each in enumerate(hero.escapades)),
            Edge("prepared", "Preparation"),
            Edge("ally", "An ally"),
        ],
        "hinders": [
            *(Edge(f"i{n}", each.name, "Injury") for n, each in enumerate(hero.injuries)),
            Edge("other", "The situation"),
        ],
    }


def chosen(hero: Hero, given: Choices, group: str) -> list[Edge]:
    keys = given.get(group)
    return [edge for edge in edges(hero)[group] if edge.key in keys.split(",")] if keys else []


def fill_choices(hero: Hero, move_id: str, given: Choices) -> Choices:
    """The largest die that applies; one help die however much helps; hindered by anything."""
    return {
        "die": str(max((edge.die for edge in chosen(hero, given, "applies")), default=6)),
        "help": str(int(bool(chosen(hero, given, "helps")))),
        "hindered": str(int(bool(chosen(hero, given, "hinders")))),
    }
