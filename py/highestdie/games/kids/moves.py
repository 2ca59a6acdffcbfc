"""The seven moves: the stat each takes, its bands, and what happens in the story."""

from enum import StrEnum, auto
from typing import NamedTuple

from highestdie.core.rolls import Bands


class Track(StrEnum):
    PHYSICAL = auto()
    NONPHYSICAL = auto()


class Kind(StrEnum):
    """A type of kid, as the rules know it. What a sheet calls it is in `TYPES`."""

    WILD = auto()
    PERFORMER = auto()
    SNEAKY = auto()
    WEIRD = auto()
    NICE = auto()
    WISE = auto()
    SMART = auto()
    INSPIRED = auto()
    OTHER = auto()


TYPES: dict[Kind, str] = {kind: kind.capitalize() for kind in Kind if kind is not Kind.OTHER}
STATS = ("forceful", "agile", "insightful", "charming")
APPROACHES = {
    "forceful": "Tough it out",
    "agile": "Be quick",
    "insightful": "Wits or will",
    "charming": "Good manners",
}
TRACKS = {Track.PHYSICAL: "physical", Track.NONPHYSICAL: "non-physical"}
HEALING_STAT, CRAWLING_STAT = "charming", "insightful"
GENERAL_BANDS = Bands(partial=4, success=6)
EASIER_BANDS = Bands(partial=3, success=5)
LUCKY = 7


class Move(NamedTuple):
    id: str
    name: str
    when: str
    stat: str
    """Empty where the player chooses."""
    bands: Bands
    fail: str
    partial: str
    success: str
    hurts: Track | None = None
    """The track on which a hit lands."""

    def stats_for(self, kind: Kind | None) -> tuple[str, ...]:
        """The stats that a kid of this type may roll."""
        if self.id == "travel" and kind is Kind.SNEAKY:
            return ("insightful", "agile")
        return (self.stat,) if self.stat else STATS

    def story(self, outcome: str, hurt: int = 1) -> str:
        told = {"fail": self.fail, "partial": self.partial}.get(outcome, self.success)
        luck = " And it goes better than you had any right to hope." if outcome == "lucky" else ""
        return told.format(hurt=hurt) + luck


_MOVES = (
    Move(
        "any",
        "Anything",
        "Try something that no other move covers.",
        stat="",
        bands=GENERAL_BANDS,
        fail="It doesn't work. The GM says what follows.",
        partial="It partly works, or it works with a catch.",
        success="It works. Even if the GM rules the idea out, you are no worse off.",
    ),
    Move(
        "fight",
        "Fight",
        "Punch, kick, shove or wrestle.",
        stat="forceful",
        bands=EASIER_BANDS,
        fail="Nothing lands. The GM says what follows.",
        partial="They take {hurt} physical Hurt, but you are open to a counterattack or trouble.",
        success="They take {hurt} physical Hurt and get no opening to hit back.",
        hurts=Track.PHYSICAL,
    ),
    Move(
        "insult",
        "Insult",
        "Rattle someone, or say the thing that stings.",
        stat="insightful",
        bands=GENERAL_BANDS,
        fail="Your words bounce off. The GM says what follows.",
        partial="It stings for {hurt} non-physical Hurt, but expect a comeback or other trouble.",
        success="It stings for {hurt} non-physical Hurt and leaves them with no comeback.",
        hurts=Track.NONPHYSICAL,
    ),
    Move(
        "throw",
        "Throw",
        "Pick a target and let fly.",
        stat="agile",
        bands=EASIER_BANDS,
        fail="It sails wide. The GM says what follows.",
        partial="A hit for {hurt} physical Hurt, but you are open to a counterattack or trouble.",
        success="A clean hit for {hurt} physical Hurt, and nothing comes back at you.",
        hurts=Track.PHYSICAL,
    ),
    Move(
        "steal",
        "Steal",
        "Take it from under somebody's nose.",
        stat="agile",
        bands=GENERAL_BANDS,
        fail="Caught in the act, and your hands are empty.",
        partial="It's in your hand, and they saw. Time to go!",
        success="It's yours, and nobody saw a thing.",
    ),
    Move(
        "travel",
        "Travel Elsewhere",
        "Lead everyone to another quarter.",
        stat="insightful",
        bands=EASIER_BANDS,
        fail="You come face to face with exactly who, or what, you hoped to avoid.",
        partial="Midway, unfriendly eyes find you from 15 feet or more. There may be a chase.",
        success="Everyone arrives unseen.",
    ),
    Move(
        "anyway",
        "Do It Anyway",
        "One slip means trouble, and you go ahead.",
        stat="",
        bands=EASIER_BANDS,
        fail="You slip, and the trouble arrives. The GM says how.",
        partial="You falter. The GM names a price or a dilemma.",
        success="You pull it off, and the trouble passes you by.",
    ),
)
MOVES = {move.id: move for move in _MOVES}
