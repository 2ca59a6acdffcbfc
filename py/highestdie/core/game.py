"""What a game is, as far as shared code needs to know."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from highestdie.core.choices import Choices
from highestdie.core.dice import Dice
from highestdie.core.errors import RuleError
from highestdie.core.lists import ListKind, Lists
from highestdie.core.reference import Section, Switch
from highestdie.core.rolls import Roll
from highestdie.core.state import Character, Facts
from highestdie.core.table import Opponent, Played, Table


class MoveName(NamedTuple):
    name: str
    when: str


@dataclass(frozen=True, eq=False)
class Game:
    """A game's rules, gathered in one place."""

    id: str
    title: str
    tagline: str
    moves: Mapping[str, MoveName]
    switches: tuple[Switch, ...]
    read_roll: Callable[[str, Choices], Roll]
    reference: Callable[[], tuple[Section, ...]]
    character: type[Character]
    opponent: type[Opponent]
    fill_choices: Callable[[Any, str, Choices], Choices]
    """A link's choices, with what a character supplies to that move."""
    package: str
    """Where its starter lists are, under `content/`."""
    lists: tuple[ListKind, ...]
    lines: tuple[str, ...]
    """The lines of a character, in the order that they are rolled."""
    reroll: Callable[[Any, str, Dice, Lists], Character]
    positions: Callable[[Any, Table | None], Mapping[str, Choices]] = lambda *_: {}
    """For each parameter that old addresses give as positions, the ids that those stand for."""
    open_solo: Callable[[Table, Character, Dice, Lists], Played] | None = None

    def roll(self, move: str, choices: Choices | None = None) -> Roll:
        """The roll for a move, given the same parameters as a roll link."""
        if move not in self.moves:
            raise RuleError(
                f"{self.title} has no move called “{move[:30]}”. "
                f"Its moves are: {', '.join(self.moves)}."
            )
        return self.read_roll(move, choices or {})

    def generate(self, dice: Dice, lists: Lists | None = None) -> Character:
        """A complete random character."""
        character = self.character()
        for line in self.lines:
            character = self.reroll(character, line, dice, lists or Lists(self.package, {}))
        return character

    def known_rules(self, rules: Iterable[str]) -> tuple[str, ...]:
        """Those of these house rules that this release has."""
        return tuple(sorted({switch.id for switch in self.switches}.intersection(rules)))

    def name_rules(self, rules: Iterable[str]) -> str:
        labels = {switch.id: switch.label for switch in self.switches}
        return "\n".join(labels.get(rule, rule) for rule in rules)

    def facts(self, character: Character) -> Facts:
        """A character's public sheet, with the house rules that it plays under."""
        return (
            *character.facts(),
            ("History", character.shared_history),
            ("House rules", self.name_rules(character.rules)),
            ("Boundaries", "\n".join(character.boundaries)),
        )
