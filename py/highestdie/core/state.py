"""What a record holds: something with a name that play changes."""

from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from highestdie.core.schema import Data, ForTable, Id, Line, Name, Prose, Public, Size

Lines = Annotated[tuple[Line, ...], Size(100)]
PRONOUNS = ("she/her", "he/him", "they/them")
Facts = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class State(Data):
    name: Public[Name] = ""
    rules: Public[Annotated[tuple[Id, ...], Size(20)]] = ()
    """The ids of the house rules that are on."""
    notes: Prose = ""
    boundaries: ForTable[Lines] = ()
    """What the group has agreed to keep out of the story."""

    outside_the_story: ClassVar[tuple[str, ...]] = ("notes", "boundaries", "rules")
    """The fields that rewinding to a scene leaves as they are."""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"

    def edited_from(self, before: Self) -> Self:
        """Bring the other fields into line after one was edited by hand."""
        return self


@dataclass(frozen=True)
class Character(State):
    pronouns: Public[Name] = ""
    history: Public[Line] = ""
    """A line shared with another character, in which `{other}` stands for `history_with`."""
    history_with: Public[Name] = ""

    @property
    def shared_history(self) -> str:
        # Kept apart, the line is one entry of the phrase book, and a dealt link stays short.
        return self.history.replace("{other}", self.history_with)

    @property
    def summary(self) -> str:
        """A few words for a list of characters."""
        raise NotImplementedError

    @property
    def status(self) -> str:
        """How they stand, for a status post."""
        return self.summary

    @property
    def in_play(self) -> bool:
        return True

    @property
    def marks(self) -> set[str]:
        """What no two dealt characters should share."""
        return {self.name, self.summary}

    def playing_at(self, table: State) -> Self:
        """Under a table's house rules, and with its boundaries beside their own."""
        boundaries = tuple(sorted({*self.boundaries, *table.boundaries}))
        return replace(self, rules=table.rules, boundaries=boundaries)

    def emptied(self) -> Self:
        """A blank sheet, for someone who has a character on paper already."""
        return type(self)(rules=self.rules)

    def facts(self) -> Facts:
        """The whole public sheet as labelled text, for posts, previews and print."""
        raise NotImplementedError
