"""A GM's table: its party, its opponents and what the group has agreed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from highestdie.core.ancestry import Ancestry, advanced, new_id, new_writer
from highestdie.core.dice import Dice
from highestdie.core.errors import RuleError
from highestdie.core.items import Item, new_key
from highestdie.core.lists import OwnLists
from highestdie.core.schema import (
    Audience,
    ForGm,
    ForTable,
    Id,
    Line,
    Moment,
    Name,
    Public,
    Size,
)
from highestdie.core.state import Character, Lines, State

MOST_MEMBERS, MOST_OPPONENTS = 24, 100


@dataclass(frozen=True)
class Member(Item):
    """The table's own copy of a character. Nothing keeps it in step with the player's."""

    character: Public[Character]
    writer: Id = "none"
    ancestry: Ancestry = field(default_factory=dict, hash=False)
    changed: Moment = 0
    received: Moment = 0
    """When it was dealt, or last collected from its player."""


@dataclass(frozen=True)
class Opponent(Item):
    name: Public[Name] = ""
    secret: ForGm[Line] = ""
    hidden: ForGm[bool] = False

    @property
    def audience(self) -> Audience:
        return Audience.GM if self.hidden else Audience.PUBLIC

    @property
    def status(self) -> str:
        """What the players can see."""
        return "Present"


@dataclass(frozen=True)
class Table(State):
    lists: ForTable[OwnLists] = field(default_factory=dict, hash=False)
    party: Public[Annotated[tuple[Member, ...], Size(MOST_MEMBERS)]] = ()
    opponents: Public[Annotated[tuple[Opponent, ...], Size(MOST_OPPONENTS)]] = ()
    rulings: Public[Lines] = ()
    threads: Public[Lines] = ()
    solo: Public[bool] = False

    outside_the_story = (*State.outside_the_story, "name", "lists", "rulings")

    def member(self, member_id: str) -> Member | None:
        return next((each for each in self.party if each.id == member_id), None)

    def seating(self, member: Member) -> "Table":
        """The table with this member in their old place, or in a new one."""
        if not self.member(member.id):
            return replace(self, party=(*self.party, member))
        return replace(self, party=tuple(member if m.id == member.id else m for m in self.party))

    def changing(self, member: Member, character: Character, now: int) -> "Table":
        """The table after play here has changed a member."""
        if character == member.character:
            return self
        seen = advanced(member.ancestry, member.writer)
        return self.seating(replace(member, character=character, ancestry=seen, changed=now))

    def ruled_by(self, rules: tuple[str, ...], now: int) -> "Table":
        """The table under other house rules, with everyone who was playing under its old ones."""
        table = replace(self, rules=rules)
        for member in self.party:
            if member.character.rules == self.rules:
                table = table.changing(member, replace(member.character, rules=rules), now)
        return table

    def everyone(self, rule: Callable[[Any], tuple[Character, str]], now: int) -> "Played":
        """Apply a rule to the party. Whoever it is refused for is passed over, and named."""
        if not self.party:
            raise RuleError("Nobody is seated yet.")
        table, names_by_news = self, dict[str, list[str]]()
        for member in self.party:
            try:
                character, said = rule(member.character)
                table = table.changing(member, character, now)
            except RuleError as refusal:
                said = str(refusal)
            names_by_news.setdefault(said, []).append(member.character.title)
        return table, "\n".join(f"{', '.join(who)}: {said}" for said, who in names_by_news.items())

    def facing(self, dice: Dice, *opponents: Opponent) -> "Table":
        entering = (replace(each, id=new_key(dice)) for each in opponents)
        return replace(self, opponents=(*self.opponents, *entering))


Played = tuple[Table, str]


def new_member(character: Character, dice: Dice, now: int) -> Member:
    writer = new_writer(dice)
    return Member(character, writer, {writer: 1}, now, now, id=new_id(dice))
