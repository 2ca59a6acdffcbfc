"""A journal entry: one roll, change or note."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any

from highestdie.core.rolls import Result
from highestdie.core.schema import Count, Data, Id, Line, Moment, Name, Prose, Size


@dataclass(frozen=True)
class Entry(Data):
    text: Prose = ""
    kind: Id = "change"
    n: Count = 0
    """Its position in the journal. Trimming older entries leaves it as it is."""
    at: Moment = 0
    who: Name = ""
    result: Result | None = None
    typed: bool = False
    details: Annotated[tuple[Line, ...], Size(20)] = ()
    """What was said about a roll: its goal, its risk, what helped."""
    changes: tuple[tuple[Any, ...], ...] = ()
    topic: Line = ""
    """The field being typed in. A run of keystrokes there makes one entry."""
    undone: bool = False
    rewound: bool = False
    rewinds: tuple[Count, ...] = ()
    """For a rewind, the entries that it struck."""

    @property
    def struck(self) -> bool:
        return self.undone or self.rewound

    def as_history(self) -> "Entry":
        """The entry as told, without the means to undo it. For one from another copy."""
        return replace(self, changes=(), rewinds=())

    def renumbered(self, n: int, moved: Mapping[int, int]) -> "Entry":
        """The entry at a new position, in a journal whose entries have all `moved`."""
        return replace(self, n=n, rewinds=tuple(moved[old] for old in self.rewinds if old in moved))
