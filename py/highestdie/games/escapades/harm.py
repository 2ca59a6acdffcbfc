"""Injuries, gear and death. Each rule returns the hero afterwards, and what to record."""

from dataclasses import replace
from typing import TypeVar

from highestdie.core.errors import RuleError
from highestdie.games.escapades.hero import Hero, Injury

Step = tuple[Hero, str]
_T = TypeVar("_T")


def require_alive(hero: Hero) -> None:
    if hero.dead:
        raise RuleError(f"{hero.title} is dead. Bring in a replacement from their sheet.")


def item(items: tuple[_T, ...], at: int) -> _T:
    if not 0 <= at < len(items):
        raise RuleError("That is no longer on the sheet.")
    return items[at]


def swapped(items: tuple[_T, ...], at: int, *new: _T) -> tuple[_T, ...]:
    return (*items[:at], *new, *items[at + 1 :])


def injure(hero: Hero, name: str, needs_treatment: bool) -> Step:
    require_alive(hero)
    injury = Injury(name.strip() or "An injury", "needs treatment" if needs_treatment else "")
    told = f"Injured: {injury.name}" + (" (needs treatment)" if needs_treatment else "")
    return replace(hero, injuries=(*hero.injuries, injury)), told


def treat(hero: Hero, at: int) -> Step:
    require_alive(hero)
    injury = item(hero.injuries, at)
    if injury.care != "needs treatment":
        raise RuleError("That injury needs only time.")
    treated = swapped(hero.injuries, at, replace(injury, care="treated"))
    return replace(hero, injuries=treated), f"Treated: {injury.name}"


def heal(hero: Hero, at: int) -> Step:
    require_alive(hero)
    injury = item(hero.injuries, at)
    if injury.care == "needs treatment":
        raise RuleError("That injury won't heal until it has been treated.")
    return replace(hero, injuries=swapped(hero.injuries, at)), f"Healed: {injury.name}"


def give_up_gear(hero: Hero, at: int, state: str) -> Step:
    """Break or lose a piece of gear, which can stand in for an injury."""
    require_alive(hero)
    gear = item(hero.gear, at)
    if gear.state:
        raise RuleError(f"That is already {gear.state}.")
    spent = swapped(hero.gear, at, replace(gear, state=state))
    return replace(hero, gear=spent), f"{state.capitalize()}: {gear.name}"


def repair(hero: Hero, at: int) -> Step:
    require_alive(hero)
    gear = item(hero.gear, at)
    if gear.state != "broken":
        raise RuleError("Only broken gear can be repaired. What is lost stays lost.")
    mended = swapped(hero.gear, at, replace(gear, state=""))
    return replace(hero, gear=mended), f"Repaired: {gear.name}"


def die(hero: Hero) -> Step:
    require_alive(hero)
    return replace(hero, dead=True), f"Died in episode {hero.episode}."
