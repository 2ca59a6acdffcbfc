"""Night Watch: a tiny game that exists only to prove that a third one needs no shared change."""

from dataclasses import dataclass, replace
from typing import Annotated

from highestdie.core import choices as read
from highestdie.core.dice import pick
from highestdie.core.game import Game, MoveName
from highestdie.core.lists import ListKind
from highestdie.core.reference import Section
from highestdie.core.rolls import OUTCOMES, Bands, Result, keep_highest
from highestdie.core.schema import Between, Public
from highestdie.core.state import Character
from highestdie.core.table import Opponent


@dataclass(frozen=True)
class Guard(Character):
    candles: Public[Annotated[int, Between(0, 3)]] = 0

    @property
    def summary(self):
        return "Of the watch"

    def facts(self):
        return (("Candles", str(self.candles)),)


@dataclass(frozen=True)
class Peer:
    candles: int
    title = "Peer"
    outcomes = OUTCOMES

    @property
    def pool(self):
        return (8,) * (1 + self.candles)

    def resolve(self, faces):
        total, reasons = keep_highest(self.pool, faces)
        outcome = Bands(4, 7).outcome(total)
        return Result(
            self.title,
            self.pool,
            tuple(faces),
            total,
            outcome,
            outcome,
            "It is dark.",
            tuple(reasons),
        )


def reroll(guard, line, dice, lists):
    if line == "name":
        return replace(guard, name=pick(dice, lists.column("names")))
    return replace(guard, candles=dice.roll(3))


GAME = Game(
    id="watch",
    title="Night Watch",
    tagline="Mind the candles",
    moves={"peer": MoveName("Peer", "Look into the dark.")},
    switches=(),
    read_roll=lambda move, given: Peer(read.number(given, "candles", 0, 3)),
    reference=lambda rules: (
        Section("peer", "Peer", ("Roll a d8, and one for each candle.",), summary="Roll d8s."),
    ),
    character=Guard,
    opponent=Opponent,
    fill_choices=lambda guard, move, given: {"candles": str(guard.candles), **given},
    package=__name__,
    lists=(ListKind("names", "Names"), ListKind("ties", "Shared history")),
    lines=("name", "candles"),
    reroll=reroll,
)
