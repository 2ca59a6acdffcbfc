"""Injuries, gear and death. Each rule returns the hero afterwards, and what to record."""

from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum, auto

from highestdie.core import Dice, RuleError
from highestdie.core.items import find, new_key, swapped
from highestdie.games.escapades.hero import Care, Hero, Injury, Wear

Step = tuple[Hero, str]


class Mark(StrEnum):
    """What a player has agreed to, before a risk roll or after a mixed result."""

    LETHAL = auto()
    FULL_RISK = "full-risk"
    BARGAIN = auto()


class Cost(StrEnum):
    NOTHING = auto()
    UNSETTLED = auto()
    LESSER = auto()
    AS_NAMED = auto()
    DEATH = auto()


def staked(lethal: bool, consented: bool) -> tuple[Mark, ...]:
    """Death is offered, never imposed."""
    if lethal and not consented:
        raise RuleError("Death is at stake. Accept that risk, or decline it, before you roll.")
    return (Mark.LETHAL,) if lethal else ()


def cost(outcome: str, marks: Collection[str]) -> Cost:
    """What a risk roll may take. A bargain is for less, so it never kills."""
    if outcome not in ("fail", "partial"):
        return Cost.NOTHING
    if outcome == "partial" and Mark.FULL_RISK not in marks:
        return Cost.LESSER if Mark.BARGAIN in marks else Cost.UNSETTLED
    return Cost.DEATH if Mark.LETHAL in marks else Cost.AS_NAMED


def require_alive(hero: Hero) -> None:
    if hero.dead:
        raise RuleError(f"{hero.title} is dead. Bring in a replacement from their sheet.")


def injure(hero: Hero, name: str, care: Care, dice: Dice) -> Step:
    require_alive(hero)
    injury = Injury(name.strip() or "An injury", care, id=new_key(dice))
    told = f"Injured: {injury.name}" + (" (needs treatment)" if care else "")
    return replace(hero, injuries=(*hero.injuries, injury)), told


def treat(hero: Hero, key: str) -> Step:
    require_alive(hero)
    injury = find(hero.injuries, key)
    if injury.care != Care.UNTREATED:
        raise RuleError("That injury needs only time.")
    treated = swapped(hero.injuries, key, replace(injury, care=Care.TREATED))
    return replace(hero, injuries=treated), f"Treated: {injury.name}"


def heal(hero: Hero, key: str) -> Step:
    require_alive(hero)
    injury = find(hero.injuries, key)
    if injury.care == Care.UNTREATED:
        raise RuleError("That injury won't heal until it has been treated.")
    return replace(hero, injuries=swapped(hero.injuries, key, None)), f"Healed: {injury.name}"


def wear(hero: Hero, key: str, state: Wear) -> Step:
    """Break or lose a piece of gear, which can stand in for an injury. Or repair it."""
    require_alive(hero)
    gear = find(hero.gear, key)
    if state and gear.state:
        raise RuleError(f"That is already {gear.state}.")
    if not state and gear.state != Wear.BROKEN:
        raise RuleError("Only broken gear can be repaired. What is lost stays lost.")
    worn = swapped(hero.gear, key, replace(gear, state=state))
    return replace(hero, gear=worn), f"{state.capitalize() or 'Repaired'}: {gear.name}"


def die(hero: Hero) -> Step:
    require_alive(hero)
    return replace(hero, dead=True), f"Died in episode {hero.episode}."
