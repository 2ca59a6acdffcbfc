"""Where faces come from: the system's secure source, a script, or the player's own dice."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from highestdie.core.errors import DiceError

_T = TypeVar("_T")
_RANGE = 2**32


class Dice(Protocol):
    """Anything that can roll one die."""

    def roll(self, sides: int) -> int:
        """Return a face from 1 to `sides`."""


class SecureDice:
    """Fair dice from the operating system, or from `crypto.getRandomValues` in a browser."""

    def roll(self, sides: int) -> int:
        # Draws from the uneven tail are thrown away, so that no face is favoured.
        while (draw := int.from_bytes(os.urandom(4))) >= _RANGE - _RANGE % sides:
            pass
        return draw % sides + 1


class ScriptedDice:
    """Dice that show the given faces in order.

    >>> ScriptedDice([3, 6]).roll(6)
    3
    """

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        face = next(self._faces, None)
        if face is None:
            raise DiceError("The scripted dice have run out.")
        check_faces((sides,), (face,))
        return face


def pick(dice: Dice, options: Sequence[_T]) -> _T:
    """Choose one option evenly."""
    return options[dice.roll(len(options)) - 1]


def draw(dice: Dice, options: Sequence[_T], count: int) -> list[_T]:
    """Choose up to `count` options, none of them twice."""
    left = list(options)
    return [left.pop(dice.roll(len(left)) - 1) for _ in range(min(count, len(left)))]


def describe_pool(pool: Sequence[int]) -> str:
    """Name a pool as players write it.

    >>> describe_pool((6, 6, 6)), describe_pool((8, 6))
    ('3d6', 'd8 + d6')
    """
    if len(pool) > 1 and len(set(pool)) == 1:
        return f"{len(pool)}d{pool[0]}"
    return " + ".join(f"d{sides}" for sides in pool)


def read_faces(text: str) -> tuple[int, ...]:
    """Read faces as people type or paste them.

    >>> read_faces("3 6 2") == read_faces("[3, 6, 2].") == (3, 6, 2)
    True
    """
    words = [word for word in re.split(r"[\s,;+/&()\[\].\uff0c\u3001]+|\band\b", text) if word]
    for word in words:
        if not word.isdecimal() or len(word) > 9:
            raise DiceError(f"“{word[:20]}” is not a die face. Type numbers, such as 3 6 2.")
    return tuple(int(word) for word in words)


def find_faces(text: str, pool: Sequence[int]) -> tuple[int, ...]:
    """Read a pool's faces, even run together or in the line that a forum's roller wrote.

    >>> find_faces("251", (6, 6, 6)), find_faces("Pip rolled 3d6kh1 (2, 5, 1) = 5", (6, 6, 6))
    ((2, 5, 1), (2, 5, 1))
    """
    if max(pool) < 10 and len(digits := text.strip()) == len(pool) and digits.isdecimal():
        return tuple(map(int, digits))
    rest, notations = re.subn(r"(?i)\b\d*d\d+\w*(\s*[+-]\s*\d+\b)?", "|", text)
    if not notations:
        return read_faces(text)
    runs = {read_faces(run) for run in re.findall(r"\b\d{1,2}(?:[ ,+]+\d{1,2})*\b", rest)}
    fitting = [faces for faces in runs if len(faces) == len(pool)]
    if len(fitting) != 1:
        raise DiceError(
            f"The faces of {describe_pool(pool)} can't be picked out of that. Type them alone."
        )
    return fitting[0]


def check_faces(pool: Sequence[int], faces: Sequence[int]) -> None:
    """Refuse faces that this pool cannot show."""
    if len(faces) != len(pool):
        needed = "1 die" if len(pool) == 1 else f"{len(pool)} dice"
        raise DiceError(
            f"This roll takes {needed} ({describe_pool(pool)}), but {len(faces)} "
            f"{'was' if len(faces) == 1 else 'were'} given."
        )
    for sides, face in zip(pool, faces, strict=True):
        if not 1 <= face <= sides:
            order = " The main die goes first." if len(set(pool)) > 1 else ""
            raise DiceError(f"A d{sides} can't show {face}: its faces are 1 to {sides}.{order}")
