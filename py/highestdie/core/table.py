"""A GM's table: its party, its opponents and what the group has agreed."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from highestdie.core.ancestry import Ancestry, advanced, new_id, new_writer
from highestdie.core.dice import Dice
from highestdie.core.errors import RuleError
from highestdie.core.lists import OwnLists
from highestdie.core.schema import Data, Id, Line, Moment, Name, Size
from highestdie.core.state import Character, Lines, State

MOST_MEMBERS, MOST_OPPONENTS = 24, 100


@dataclass(frozen=True)
class Member(Data):
    """The table's own copy of a character. Nothing keeps it in step with the player's."""

    id: Id
    character: Character
    writer: Id
    ancestry: Ancestry = field(hash=False)
    changed: Moment
    received: Moment
    """When it was dealt, or last collected from its player."""


@dataclass(frozen=True)
class Opponent(Data):
    name: Name = ""
    secret: Line = ""
    hidden: bool = False

    @property
    def status(self) -> str:
        """What the players can see."""
        return "Present"


@dataclass(frozen=True)
class Table(State):
    lists: OwnLists = field(default_factory=dict, hash=False)
    party: Annotated[tuple[Member, ...], Size(MOST_MEMBERS)] = ()
    opponents: Annotated[tuple[Opponent, ...], Size(MOST_OPPONENTS)] = ()
    rulings: Lines = ()
    threads: Lines = ()
    solo: bool = False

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

    def opponent(self, at: int) -> Opponent:
        if not 0 <= at < len(self.opponents):
            raise RuleError("That opponent is no longer at the table.")
        return self.opponents[at]

    def facing(self, *opponents: Opponent) -> "Table":
        return replace(self, opponents=(*self.opponents, *opponents))

    def with_opponent(self, at: int, opponent: Opponent) -> "Table":
        return replace(self, opponents=(*self.opponents[:at], opponent, *self.opponents[at + 1 :]))


def new_member(character: Character, dice: Dice, now: int) -> Member:
    writer = new_writer(dice)
    return Member(new_id(dice), character, writer, {writer: 1}, now, now)
