"""A roll, its result and its exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod
from typing import Annotated, NamedTuple, Protocol

from highestdie.core.dice import Dice, check_faces
from highestdie.core.schema import Between, Data, Id, Line, Name, OneOf, Public, Size

OUTCOMES = ("fail", "partial", "success", "lucky")


@dataclass(frozen=True)
class Result(Data):
    """What a roll came to, with everything needed to explain it."""

    title: Public[Line]
    pool: Public[Annotated[tuple[Annotated[int, OneOf((4, 6, 8, 10, 12))], ...], Size(20, 1)]]
    faces: Public[tuple[int, ...]]
    total: Public[Annotated[int, Between(-20, 40)]]
    """The kept die after adjustments."""
    outcome: Public[Id]
    headline: Public[Name]
    story: Public[Line]
    reasons: Public[Annotated[tuple[Line, ...], Size(20)]] = ()
    facts: Public[Annotated[dict[Id, Name], Size(20)]] = field(default_factory=dict, hash=False)
    """What a game adds, such as the Hurt dealt or the oracle's fortune."""
    house_rules: Public[Annotated[tuple[Line, ...], Size(20)]] = ()
    """Those of the reasons that come from a house rule."""

    def __post_init__(self) -> None:
        check_faces(self.pool, self.faces)

    @property
    def kept(self) -> int:
        """The position in `faces` of the die that counted."""
        return self.faces.index(max(self.faces))


class Roll(Protocol):
    """A move with every choice made. Only its highest face may decide its outcome."""

    @property
    def title(self) -> str:
        """The move and what it is rolled with."""

    @property
    def pool(self) -> tuple[int, ...]:
        """The sides of each die, the main die first."""

    @property
    def outcomes(self) -> tuple[str, ...]:
        """Every outcome that this kind of roll knows, in the order to show them."""

    def resolve(self, faces: Sequence[int]) -> Result:
        """Say what these faces mean."""


class Bands(NamedTuple):
    """The lowest totals that make a partial and a success."""

    partial: int
    success: int

    def outcome(self, total: int) -> str:
        if total >= self.success:
            return "success"
        return "partial" if total >= self.partial else "fail"


def keep_highest(pool: Sequence[int], faces: Sequence[int]) -> tuple[int, list[str]]:
    """Check the faces and keep the highest. Returns it with the first of the result's reasons."""
    check_faces(pool, faces)
    best = max(faces)
    return best, [f"Your highest die is {best}." if len(faces) > 1 else f"Your die shows {best}."]


def throw(roll: Roll, dice: Dice) -> Result:
    """Roll the pool and resolve it."""
    return roll.resolve([dice.roll(sides) for sides in roll.pool])


def odds(roll: Roll) -> dict[str, Fraction]:
    """The exact chance of each outcome.

    Throws with the same highest face share an outcome, so `resolve` is asked once for each
    face and weighted by how many throws it tops.
    """
    pool = roll.pool
    ways = dict.fromkeys(roll.outcomes, 0)
    for highest in range(1, max(pool) + 1):
        faces = [min(highest, sides) for sides in pool]
        lower = prod(min(highest - 1, sides) for sides in pool)
        ways[roll.resolve(faces).outcome] += prod(faces) - lower
    return {outcome: Fraction(count, prod(pool)) for outcome, count in ways.items()}


def by_highest(roll: Roll) -> dict[int, Result]:
    """What each face would give, as the highest die of this roll."""
    faces = range(1, max(roll.pool) + 1)
    return {n: roll.resolve([min(n, sides) for sides in roll.pool]) for n in faces}
