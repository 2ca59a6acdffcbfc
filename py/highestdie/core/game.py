"""What a game is, as far as shared code needs to know."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from highestdie.core.choices import Choices
from highestdie.core.dice import Dice
from highestdie.core.errors import RuleError
from highestdie.core.lists import ListKind, Lists
from highestdie.core.reference import Section, Switch
from highestdie.core.rolls import Result, Roll
from highestdie.core.schema import MOST_LINE
from highestdie.core.state import Character, Facts
from highestdie.core.table import Opponent, Played, Table


class MoveName(NamedTuple):
    name: str
    when: str


_STAKES = {"question": "Question", "goal": "Goal", "risk": "At risk"}


def stakes(choices: Choices) -> Facts:
    return tuple((label, choices[name]) for name, label in _STAKES.items() if name in choices)


@dataclass(frozen=True, eq=False)
class Game:
    """A game's rules, gathered in one place."""

    id: str
    title: str
    tagline: str
    moves: Mapping[str, MoveName]
    switches: tuple[Switch, ...]
    read_roll: Callable[[str, Choices], Roll]
    reference: Callable[[tuple[str, ...]], tuple[Section, ...]]
    """The rules, with these house rules on."""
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
    pitch: str = ""
    """What the game is, in two lines for someone who has never played one."""
    lessons: Facts = ()
    """Three short cards: how play goes, which dice are rolled, and what they mean."""
    terms: Facts = ()
    """Each word that a newcomer would not know, and what it means."""
    synonyms: Facts = ()
    """A word of the rules, in lower case, and the words that players search for in its place."""
    describe: Callable[[Any, str, Choices], Facts] = lambda *_: ()
    """What a roll's choices say in words, given the character if there is one."""
    personal: tuple[str, ...] = ()
    """The choices that come from a sheet, and so stay out of a call for a roll."""
    unshared: tuple[str, ...] = ("name",)
    """The lines, each named after its field, that no two at a table should share."""
    by_post: bool = False
    """Whether it is usually played on a forum."""
    land: Callable[[Table, str, Result], Played | None] = lambda *_: None
    """What a roll does by itself to the opponent that it was aimed at."""
    unsettled: Callable[[str, Collection[str]], bool] = lambda *_: False
    """Whether an outcome, with these marks, still waits for the player's choice."""
    positions: Callable[[Any, Table | None], Mapping[str, Choices]] = lambda *_: {}
    """For each parameter that old addresses give as positions, the ids that those stand for."""
    draw_opponent: Callable[[Dice, Lists, tuple[Opponent, ...]], Opponent] = lambda *_: Opponent(
        "Someone"
    )
    begin_episode: Callable[[Any], tuple[Character, int]] = lambda character: (character, 0)
    """A character as an episode starts, and which of their own episodes it is."""
    end_episode: Callable[[Any], Character] = lambda character: character
    helpers: str = ""
    """The list from which an episode draws someone who may help or hinder."""
    plays_solo: bool = False

    def roll(self, move: str, choices: Choices | None = None) -> Roll:
        """The roll for a move, given the same parameters as a roll link."""
        if move not in self.moves:
            raise RuleError(
                f"{self.title} has no move called “{move[:30]}”. "
                f"Its moves are: {', '.join(self.moves)}."
            )
        return self.read_roll(move, choices or {})

    def said(self, character: Character | None, move: str, choices: Choices) -> tuple[str, ...]:
        """What the journal says about a roll, beside its result."""
        pairs = (*stakes(choices), *self.describe(character, move, choices))
        return tuple(f"{label}: {text}"[:MOST_LINE] for label, text in pairs if text.strip())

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
