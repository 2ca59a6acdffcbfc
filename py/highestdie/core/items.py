"""The lines of a list, found by a key that stays the same when other lines come and go."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from highestdie.core.dice import Dice
from highestdie.core.errors import RuleError
from highestdie.core.schema import Data, Name, Public

_T = TypeVar("_T")


@dataclass(frozen=True)
class Item(Data):
    """Until it needs an id, its label gives its key. That keeps links short."""

    id: Public[Name] = field(default="", kw_only=True)

    @property
    def label(self) -> str:
        return str(vars(self)["name"])

    @property
    def key(self) -> str:
        return self.id or key_of(self.label)


def key_of(text: str) -> str:
    return f"k{zlib.crc32(text.encode(errors='replace')):x}"


def new_key(dice: Dice) -> str:
    return f"k{dice.roll(2**28):x}"


def keyed(lines: Iterable[_T]) -> dict[str, _T]:
    """Items or plain texts by key. Twins are told apart by their order."""
    found: dict[str, _T] = {}
    for line in lines:
        key = line.key if isinstance(line, Item) else key_of(str(line))
        while key in found:
            key = key_of(key)
        found[key] = line
    return found


def find(lines: Iterable[_T], key: str) -> _T:
    if (line := keyed(lines).get(key)) is None:
        raise RuleError("That is no longer there.")
    return line


def listed(lines: dict[str, Any]) -> tuple[Any, ...]:
    """The reverse of `keyed`. An item whose label does not give its key keeps it as an id."""

    def named(key: str, item: Item) -> Item:
        needed = "" if key == key_of(item.label) else key
        return item if item.id == needed else replace(item, id=needed)

    present = ((key, line) for key, line in lines.items() if line is not None)
    return tuple(named(key, line) if isinstance(line, Item) else line for key, line in present)


def swapped(lines: Iterable[_T], key: str, new: _T | None) -> tuple[_T, ...]:
    """The lines with one changed, or with None removed."""
    return listed({**keyed(lines), key: new})
