"""A journal entry: one roll, change or note."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated, Any

from highestdie.core.calls import Picks
from highestdie.core.errors import FormatError
from highestdie.core.rolls import Result
from highestdie.core.schema import (
    Audience,
    Count,
    Data,
    Id,
    Line,
    Moment,
    Name,
    Prose,
    Public,
    Size,
)


class EntryKind(StrEnum):
    CHANGE = auto()
    ROLL = auto()
    NOTE = auto()
    CHOICE = auto()
    PROMPT = auto()
    SCENE = auto()
    REWIND = auto()


@dataclass(frozen=True)
class Entry(Data):
    text: Public[Prose] = ""
    kind: Public[EntryKind] = EntryKind.CHANGE
    n: Count = 0
    """Its position in the journal. Trimming older entries leaves it as it is."""
    at: Public[Moment] = 0
    who: Public[Name] = ""
    result: Public[Result | None] = None
    typed: Public[bool] = False
    details: Public[Annotated[tuple[Line, ...], Size(20)]] = ()
    """What was said about a roll: its goal, its risk, what helped."""
    marks: Public[Annotated[tuple[Id, ...], Size(20)]] = ()
    """What a game's rules need to know of it later."""
    move: Public[Name] = ""
    choices: Public[Picks] = field(default_factory=dict, hash=False)
    """With `move`, enough to make the same roll again."""
    call: Public[Name] = ""
    """The id of the call that it answers."""
    follows: Name = ""
    """The id of the roll whose effect it tells."""
    claims: Public[Annotated[tuple[Line, ...], Size(20)]] = ()
    """What an answer claimed beyond its call."""
    id: Public[Name] = ""
    sent_by_another: bool = False
    """It came from another phone, so no rewind takes it back, nor does Undo at a table."""
    private: bool = False
    """Its words are bookkeeping, or tell of something that is not public."""
    changes: tuple[tuple[Any, ...], ...] = field(default=(), hash=False)
    topic: Line = ""
    """The field being typed in. A run of keystrokes there makes one entry."""
    wiped: Count = field(default=0, compare=False)
    """How many characters the last of those keystrokes took out or typed over."""
    undone: bool = False
    rewound: bool = False
    rewinds: tuple[Count, ...] = ()
    """For a rewind, the entries that it struck."""

    def __post_init__(self) -> None:
        for path, *values in (each or (None,) for each in self.changes):
            if not (
                path
                and isinstance(path, list)
                and all(isinstance(s, str) for s in path[:2])
                and len(values) in (2, 3)
            ):
                raise FormatError("A journal entry holds a change that this app never writes.")

    @property
    def audience(self) -> Audience:
        # What was taken back is something that someone chose not to have in the story.
        return Audience.OWNER if self.private or self.struck else Audience.PUBLIC

    @property
    def struck(self) -> bool:
        return self.undone or self.rewound

    def as_history(self) -> "Entry":
        """The entry as told, without the means to undo it. For one from another copy."""
        return replace(self, changes=(), rewinds=())

    def renumbered(self, n: int, moved: Mapping[int, int]) -> "Entry":
        """The entry at a new position, in a journal whose entries have all `moved`."""
        return replace(self, n=n, rewinds=tuple(moved[old] for old in self.rewinds if old in moved))
