"""What happens to a kid between rolls. Each rule returns the kid afterwards, and what to record."""

from dataclasses import replace
from typing import Any

from highestdie.core import Dice, RuleError
from highestdie.core.dice import pick
from highestdie.games.kids.kid import Kid
from highestdie.games.kids.moves import STATS, TRACKS, Track
from highestdie.games.kids.numbers import LOSING_IT, OVERWHELMED
from highestdie.games.kids.rolls import HIGHEST_STAT, SLEEP_ONLY, signed

Step = tuple[Kid, str]


def _with(kid: Kid, field: str, value: Any) -> Kid:
    return replace(kid, **{field: value})


def _count(kid: Kid, track: Track) -> str:
    return f"{TRACKS[track]} Hurt ({kid.hurt(track)} of {kid.limit(track)})"


def take_hurt(kid: Kid, track: Track) -> Step:
    """Mark 1 Hurt. Filling a track starts Losing It; Hurt on top of a full one overwhelms."""
    already_full = any(kid.full(each) for each in TRACKS)
    if kid.full(track):
        told = f"More {TRACKS[track]} Hurt, with no room left to mark it."
    else:
        kid = _with(kid, track, kid.hurt(track) + 1)
        told = f"Takes 1 {_count(kid, track)}."
        if kid.full(track) and not kid.losing_it:
            kid, told = replace(kid, losing_it="undecided"), f"{told} Loses It!"
    if already_full:
        kid, told = replace(kid, overwhelmed="undecided"), f"{told} It is all too much."
    return kid, told


def reactions(kid: Kid) -> dict[str, str]:
    """The list that applies now, or nothing for a calm kid."""
    return OVERWHELMED if kid.overwhelmed else LOSING_IT if kid.losing_it else {}


def react(kid: Kid, reaction: str) -> Step:
    """Settle what a kid who is not calm does."""
    if reaction not in reactions(kid):
        raise RuleError(f"That is not something {kid.title} could be doing right now.")
    field, label = ("overwhelmed", "Overwhelmed") if kid.overwhelmed else ("losing_it", "Losing It")
    return _with(kid, field, reaction), f"{label}: {reactions(kid)[reaction].lower()}."


def roll_reaction(kid: Kid, dice: Dice, magic: bool = True) -> Step:
    """Choose evenly from the list that applies."""
    if kid.calm:
        raise RuleError(f"{kid.title} is calm.")
    kid, told = react(kid, pick(dice, [key for key in reactions(kid) if magic or key != "magic"]))
    return kid, f"{told} (Rolled.)"


def pass_out(kid: Kid) -> Step:
    """The GM may simply say so."""
    return replace(kid, overwhelmed="faint"), f"{OVERWHELMED['faint']}."


def calm_down(kid: Kid) -> Step:
    if kid.calm:
        raise RuleError(f"{kid.title} is already calm.")
    return replace(kid, losing_it="", overwhelmed=""), "Things are calm again."


def heal(kid: Kid, track: Track) -> Step:
    """Remove 1 Hurt, as a Nice or Inspired Kid's care can."""
    if not kid.hurt(track):
        raise RuleError(f"{kid.title} has no {TRACKS[track]} Hurt to heal.")
    kid = _with(kid, track, kid.hurt(track) - 1)
    return kid, f"Heals 1 {_count(kid, track)}."


def healable(patient: Kid, outcome: str) -> list[Track]:
    """What a healer's roll lets them choose from: either Hurt, of anyone, themselves included."""
    return [track for track in Track if patient.hurt(track) and outcome != "fail"]


def rest(kid: Kid) -> Step:
    """Remove 1 non-physical Hurt, and open any level that posts have earned."""
    return _recover(kid, "Rests.", (Track.NONPHYSICAL,))


def sleep(kid: Kid) -> Step:
    """Remove 1 physical Hurt. It is a Rest as well, unless a house rule says not."""
    if SLEEP_ONLY.id in kid.rules:
        return _recover(kid, "Sleeps. House rule: it is not a Rest.", (Track.PHYSICAL,))
    return _recover(kid, "Sleeps.", tuple(Track))


def _recover(kid: Kid, told: str, tracks: tuple[Track, ...]) -> Step:
    if not kid.calm:
        raise RuleError(f"Rest and Sleep can't help {kid.title} until things are calm.")
    for track in tracks:
        if kid.hurt(track):
            kid, healed = heal(kid, track)
            told += f" {healed}"
    if Track.NONPHYSICAL in tracks:
        kid = replace(kid, rested_level=kid.earned_level)
        told += " Ready to Level Up!" if kid.levels_due else ""
    return kid, told


def raisable(kid: Kid) -> list[str]:
    return [name for name in STATS if kid.stat(name) < HIGHEST_STAT]


def level_up(kid: Kid, stat: str, gift: str = "") -> Step:
    """Take one level: +1 to a stat below +3, +1 to both limits, and any gift from the GM."""
    if not kid.levels_due:
        raise RuleError("A level is taken after the first Rest once its posts are in.")
    told = f"Level {kid.level + 1}! Both Hurt limits rise by 1."
    if raisable(kid):
        if stat not in raisable(kid):
            raise RuleError(f"Pick a stat that is below {signed(HIGHEST_STAT)}.")
        kid = _with(kid, stat, kid.stat(stat) + 1)
        told += f" {stat.capitalize()} is now {signed(kid.stat(stat))}."
    if gift := gift.strip():
        kid, told = replace(kid, abilities=(*kid.abilities, gift)), f"{told} The GM's gift: {gift}"
    raised = replace(
        kid,
        level=kid.level + 1,
        physical_limit=kid.physical_limit + 1,
        nonphysical_limit=kid.nonphysical_limit + 1,
    )
    return raised, told
