"""What a merge changes, in a player's words."""

from typing import Any

from highestdie.core import Game, State, Table
from highestdie.core.lineage import APART
from highestdie.core.merging import differing
from highestdie.core.units import PARTY, field_of, units


def label_of(state: State, unit: str) -> str:
    name = field_of(unit)
    return state.labels.get(name, name.replace("_", " ").capitalize())


def worded(game: Game, state: State, unit: str, value: Any) -> str:
    name, _, key = unit.partition("/")
    if name == PARTY:
        member = state.member(key) if isinstance(state, Table) else None
        return member.character.title if member and value else "nothing"
    if name == "lists":
        title = next((each.title for each in game.lists if each.id == key), key)
        return f"{title}: {len(value):,} of your own" if isinstance(value, list) else "nothing"
    if isinstance(value, dict):
        parts = [state.worded(k, v) for k, v in value.items() if v and isinstance(v, str | int)]
        first, *marks = [each for each in parts if each] or [""]
        return f"{first} ({', '.join(marks)})" if marks else first
    if isinstance(value, list):
        return ", ".join(map(str, value))
    text = game.name_rules([str(value)]) if name == "rules" else state.worded(name, value)
    return "nothing" if value is None else text or "nothing"


def news(game: Game, before: State, after: State) -> list[str]:
    """Each change that a player would notice, such as “Physical Hurt 0 → 1”.

    The words may end up in a feed, so they never quote notes or a secret.
    """
    changed, old, new, told = differing(before, after), units(before), units(after), []
    for unit in {**new, **old}:
        if unit in changed and (label := label_of(after, unit)):
            was, now = (worded(game, after, unit, each.get(unit))[:200] for each in (old, new))
            if field_of(unit) in APART or field_of(unit) == "boundaries":
                told.append(f"{label} changed")
            elif unit not in new:
                told.append(f"{label} removed: {was}")
            else:
                told.append(
                    f"{label} {was} → {now}" if old.get(unit, "") != "" else f"{label} added: {now}"
                )
    return [each.removesuffix(".") for each in told]
