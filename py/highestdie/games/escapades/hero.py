"""An Escapades character's sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from highestdie.core import Character, Choices, keyed
from highestdie.core import choices as read
from highestdie.core.items import Item
from highestdie.core.schema import Between, Data, Line, Name, OneOf, Public, Size
from highestdie.core.state import Facts, Lines
from highestdie.games.escapades.numbers import GREATER_DIE, LESSER_DIE, MOST_ESCAPADES
from highestdie.games.escapades.rolls import MAIN_DICE

MOST_THINGS = 100
Die = Annotated[int, OneOf(MAIN_DICE[1:])]


class Wear(StrEnum):
    WHOLE, BROKEN, LOST = "", "broken", "lost"


class Care(StrEnum):
    TIME, UNTREATED, TREATED = "", "needs treatment", "treated"


class Downtime(StrEnum):
    NONE, OPEN, GROWN = "", "open", "grown"


@dataclass(frozen=True)
class Occupation(Item):
    name: Public[Name] = ""
    die: Public[Die] = LESSER_DIE
    skill: Public[Line] = ""


@dataclass(frozen=True)
class Escapade(Item):
    title: Public[Line] = ""
    text: Public[Line] = ""
    dice: Public[Annotated[tuple[Annotated[int, Between(1, 6)], ...], Size(3)]] = ()
    """The three dice that found it, if it was rolled."""

    @property
    def label(self) -> str:
        return self.title


@dataclass(frozen=True)
class Gear(Item):
    name: Public[Line] = ""
    state: Public[Wear] = Wear.WHOLE


@dataclass(frozen=True)
class Injury(Item):
    name: Public[Line] = ""
    care: Public[Care] = Care.TIME


@dataclass(frozen=True)
class Kit(Data):
    """What a hero was given and did not choose, which another occupation takes back."""

    gear: Lines = ()
    contacts: Lines = ()
    wealth: Name = ""


@dataclass(frozen=True)
class Hero(Character):
    culture: Public[Name] = ""
    culture_die: Public[Die] = GREATER_DIE
    occupations: Public[Annotated[tuple[Occupation, ...], Size(30, 1)]] = (Occupation(),)
    trait: Public[Line] = ""
    escapades: Public[Annotated[tuple[Escapade, ...], Size(MOST_ESCAPADES, 1)]] = (Escapade(),)
    gear: Public[Annotated[tuple[Gear, ...], Size(MOST_THINGS)]] = ()
    contacts: Public[Lines] = ()
    wealth: Public[Name] = ""
    ladder: Public[Annotated[tuple[Name, ...], Size(100)]] = ()
    """The levels of wealth, poorest first. Kept here so that editing a list changes no one."""
    injuries: Public[Annotated[tuple[Injury, ...], Size(100)]] = ()
    episode: Public[Annotated[int, Between(1, 9_999)]] = 1
    downtime: Public[Downtime] = Downtime.NONE
    downtime_wealth: Public[Name] = ""
    entrance: Public[Line] = ""
    """How a replacement comes into the scene."""
    dead: Public[bool] = False
    kit: Kit | None = field(default=None, compare=False)

    kept_whole = ("ladder",)
    growth = ("downtime", "wealth", "occupations")
    labels: ClassVar[Mapping[str, str]] = {
        **Character.labels,
        "occupations": "Occupation",
        "escapades": "Escapade",
        "contacts": "Contact",
        "injuries": "Injury",
        "ladder": "Wealth ladder",
        "downtime_wealth": "",
    }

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
        return {self.name, self.trait, self.secret, self.occupations[0].name, *self.pasts} - {""}

    @property
    def chapter(self) -> int:
        return self.episode

    @property
    def pasts(self) -> tuple[str, ...]:
        return tuple(each.title for each in self.escapades if each.title)

    def introduction(self) -> tuple[str, ...]:
        trade, (first, *_) = self.occupations[0], self.escapades
        said = (
            f"You are {self.title}, {self.culture} by birth and {trade.name.lower()} by trade.",
            trade.skill and f"You are good at {trade.skill[0].lower()}{trade.skill[1:]}.",
            self.trait and f"How people describe you: “{self.trait}.”",
            first.title and f"The story they tell: {first.title}. {first.text}",
        )
        return tuple(filter(None, said))

    def worded(self, name: str, value: Any) -> str:
        if name == "downtime":
            return {Downtime.OPEN: "ready to grow", Downtime.GROWN: "grown"}.get(value, "no")
        if name in ("skill", "text"):
            return ""
        return f"d{value}" if name in ("die", "culture_die") else super().worded(name, value)

    def edited_from(self, before: Self) -> Self:
        """An escapade that is typed over is no longer the one that its dice found."""
        old = keyed(before.escapades)
        told = (
            replace(each, dice=()) if old.get(key, each) != each else each
            for key, each in keyed(self.escapades).items()
        )
        return replace(self, escapades=tuple(told))

    def prevailing(self, theirs: Self) -> dict[str, bool]:
        """Whoever is further through their episodes."""
        ours, other = ((each.episode, [*Downtime].index(each.downtime)) for each in (self, theirs))
        return dict.fromkeys(("episode", "downtime", "downtime_wealth"), other > ours)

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
            *(
                Edge(k, o.name, o.skill or "Occupation", o.die)
                for k, o in keyed(hero.occupations).items()
            ),
            Edge("c", hero.culture, "Culture", hero.culture_die),
        ],
        "helps": [
            Edge("trait", hero.trait, "Trait"),
            *(
                Edge(key, each.title or "An escapade" * bool(each.text), each.text)
                for key, each in keyed(hero.escapades).items()
            ),
            Edge("prepared", "Preparation"),
            Edge("ally", "An ally"),
            # The right tool is a kind of preparation.
            *(Edge(key, each.name) for key, each in keyed(hero.gear).items() if not each.state),
        ],
        "hinders": [
            *(Edge(key, each.name, "Injury") for key, each in keyed(hero.injuries).items()),
            Edge("other", "The situation"),
        ],
    }


def positions(hero: Hero, _table: object) -> dict[str, Choices]:
    def of(letter: str, lines: tuple[Item, ...]) -> Choices:
        return {f"{letter}{at}": key for at, key in enumerate(keyed(lines))}

    return {
        "applies": of("o", hero.occupations),
        "helps": of("e", hero.escapades),
        "hinders": of("i", hero.injuries),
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
        **given,
    }


def describe(hero: Hero | None, move_id: str, choices: Choices) -> Facts:
    groups = {"applies": "Drawing on", "helps": "Helped by", "hinders": "Hindered by"}
    named = [
        (label, "; ".join(each.name for each in chosen(hero, choices, group)))
        for group, label in groups.items()
        if hero
    ]
    return (*named, ("Death is at stake", "accepted" * read.flag(choices, "death"))) * (
        move_id == "risk"
    )
