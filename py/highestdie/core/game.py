"""What a game is, as far as shared code needs to know."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from highestdie.core.choices import Choices
from highestdie.core.errors import RuleError
from highestdie.core.reference import Section, Switch
from highestdie.core.rolls import Roll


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

    def roll(self, move: str, choices: Choices | None = None) -> Roll:
        """The roll for a move, given the same parameters as a roll link."""
        if move not in self.moves:
            raise RuleError(
                f"{self.title} has no move called “{move[:30]}”. "
                f"Its moves are: {', '.join(self.moves)}."
            )
        return self.read_roll(move, choices or {})
