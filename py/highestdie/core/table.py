"""A GM's table: its party, its opponents and what the group has agreed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from highestdie.core.dice import Dice
from highestdie.core.errors import RuleError
from highestdie.core.items import Item, new_key
from highestdie.core.lineage import Lineage, new_id, new_lineage
from highestdie.core.lists import OwnLists
from highestdie.core.schema import (
    Audience,
    ForGm,
    ForTable,
    Line,
    Moment,
    Name,
    Public,
    Size,
)
from highestdie.core.state import Character, Lines, State

MOST_SEATED, MOST_OPPONENTS = 24, 100
_MOST_KEPT = 48


@dataclass(frozen=True)
class Member(Item):
    """The table's own copy of a character."""

    character: Public[Character]
    lineage: Lineage = field(default_factory=Lineage)
    changed: Moment = 0
    received: Moment = 0
    """When it was dealt, or last collected from its player."""
    away: bool = False
    """Someone who leaves is kept, so that Undo needs no copy of them."""

    @property
    def label(self) -> str:
        return ""

    @property
    def audience(self) -> Audience:
        return Audience.GM if self.away else Audience.PUBLIC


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
    party: Public[Annotated[tuple[Member, ...], Size(_MOST_KEPT)]] = ()
    opponents: Public[Annotated[tuple[Opponent, ...], Size(MOST_OPPONENTS)]] = ()
    rulings: Public[Lines] = ()
    threads: Public[Lines] = ()
    solo: Public[bool] = False

    outside_the_story = (*State.outside_the_story, "name", "lists", "rulings")

    def __post_init__(self) -> None:
        if len(self.seated) > MOST_SEATED:
            raise RuleError(f"A table seats {MOST_SEATED} at most.")

    @property
    def seated(self) -> list[Member]:
        return [each for each in self.party if not each.away]

    def member(self, member_id: str) -> Member | None:
        return next((each for each in self.party if each.id == member_id), None)

    def seating(self, member: Member) -> "Table":
        """With this member in their old place, or a new one. Whoever they replace leaves."""
        party = {each.id: each for each in (*self.party, member)}
        for each in party.values():
            if (dead := party.get(each.character.replaces)) and not dead.character.in_play:
                party[dead.id] = replace(dead, away=True)
        if len(party) > _MOST_KEPT:
            del party[next((key for key, each in party.items() if each.away), member.id)]
        return replace(self, party=tuple(party.values()))

    def changing(self, member: Member, character: Character) -> "Table":
        """The table after play here has changed a member."""
        changed = replace(member, character=character)
        return replace(self, party=tuple(changed if m.id == member.id else m for m in self.party))

    def agreeing(self, after: "Table", table_id: str) -> "Table":
        """Other boundaries reach everyone. Other house rules reach those who kept the old ones."""
        for member in after.seated:
            character = member.character
            if after.boundaries != self.boundaries:
                character = character.bound_by(self, table_id).bound_by(after, table_id)
            if character.rules == self.rules != after.rules:
                character = replace(character, rules=after.rules)
            after = after if character is member.character else after.changing(member, character)
        return after

    def everyone(self, rule: Callable[[Any], tuple[Character, str]]) -> "Played":
        """Apply a rule to the party. Whoever it is refused for is passed over, and named."""
        if not self.seated:
            raise RuleError("Nobody is seated yet.")
        table, names_by_news = self, dict[str, list[str]]()
        for member in self.seated:
            try:
                character, said = rule(member.character)
                table = table.changing(member, character)
            except RuleError as refusal:
                said = str(refusal)
            names_by_news.setdefault(said, []).append(member.character.title)
        return table, "\n".join(f"{', '.join(who)}: {said}" for said, who in names_by_news.items())

    def facing(self, dice: Dice, *opponents: Opponent) -> "Table":
        entering = (replace(each, id=new_key(dice)) for each in opponents)
        return replace(self, opponents=(*self.opponents, *entering))


Played = tuple[Table, str]


def new_member(character: Character, dice: Dice, now: int) -> Member:
    return Member(character, new_lineage(dice), now, now, id=new_id(dice))
