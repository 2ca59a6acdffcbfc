"""Opponents, and what Hurt does to them."""

from dataclasses import dataclass, replace
from typing import Any

from highestdie.core.table import Opponent
from highestdie.games.kids.kid import Hurt, Tracks
from highestdie.games.kids.moves import TRACKS
from highestdie.games.kids.numbers import Preset


@dataclass(frozen=True)
class Foe(Opponent, Tracks):
    physical: Hurt = 0
    nonphysical: Hurt = 0
    physical_limit: Hurt = 3
    nonphysical_limit: Hurt = 3
    """A limit of 0 means immune."""
    ghostly: bool = False

    @property
    def out(self) -> bool:
        return any(0 < self.limit(track) <= self.hurt(track) for track in TRACKS)

    @property
    def status(self) -> str:
        taken = [f"{self.hurt(track)} {name}" for track, name in TRACKS.items() if self.hurt(track)]
        return "Out" if self.out else f"{' and '.join(taken)} Hurt" if taken else "Unhurt"


def from_preset(preset: Preset, count: int, present: tuple[Opponent, ...]) -> list[Foe]:
    """Opponents of one kind, numbered where there is more than one."""
    taken = {each.name for each in present}
    names = [preset.name] * (count == 1) + [
        f"{preset.name} {n}" for n in range(1 + (count == 1), 999)
    ]
    foe = Foe(
        physical_limit=preset.physical, nonphysical_limit=preset.nonphysical, ghostly=preset.ghostly
    )
    return [replace(foe, name=name) for name in names if name not in taken][:count]


def needs_gm_call(foe: Foe, track: str) -> bool:
    """Whether a blow can touch a ghost is for the GM to say."""
    return foe.ghostly and track == "physical"


def hit(foe: Foe, track: str, amount: int) -> tuple[Foe, str]:
    """Land Hurt on an opponent, who is out on reaching either limit."""
    if not foe.limit(track):
        return foe, f"No effect: {foe.name} takes no {TRACKS[track]} Hurt."
    marked: dict[str, Any] = {track: min(foe.limit(track), foe.hurt(track) + amount)}
    foe = replace(foe, **marked)
    return (
        foe,
        f"{foe.name} takes {amount} {TRACKS[track]} Hurt{', and is out!' if foe.out else '.'}",
    )
