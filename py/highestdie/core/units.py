"""A state as its units: each field, or each line of a list. Undo and merging both work on these.

A line's unit is `field/key`, and `field/` holds the order of the keys. A table's members have
units of their own, so here each is only seated or not.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from highestdie.core.game import Game
from highestdie.core.items import keyed, listed
from highestdie.core.schema import encode, fields_of
from highestdie.core.state import State
from highestdie.core.table import Opponent

_S = TypeVar("_S", bound=State)
Units = dict[str, Any]
PARTY = "party"


def field_of(unit: str) -> str:
    return unit.partition("/")[0]


def is_order(unit: str) -> bool:
    return unit.endswith("/")


def units(state: State, fields: Iterable[str] | None = None) -> Units:
    """The JSON value of each unit, in these fields or in all."""
    found: Units = {}
    for name in fields_of(state) if fields is None else fields:
        value = getattr(state, name)
        if name == PARTY:
            found |= {f"{name}/{each.id}": True for each in value if not each.away}
        elif isinstance(value, dict):
            found |= {f"{name}/{key}": encode(each) for key, each in value.items()}
        elif isinstance(value, tuple) and name not in state.kept_whole:
            lines = {key: encode(line) for key, line in keyed(value).items()}
            for key, line in lines.items():
                if isinstance(line, dict):
                    del line["id"]
                found[f"{name}/{key}"] = line
            found[f"{name}/"] = " ".join(lines)
        else:
            found[name] = encode(value)
    return found


def changed_fields(before: State, after: State) -> list[str]:
    old, new = vars(before), vars(after)
    return [name for name in fields_of(before) if old[name] is not new[name]]


def read_field(game: Game, state: State, name: str, found: Units) -> Any:
    """One field of a state, made from units. It is refused if it is past its limits."""
    now, known = getattr(state, name), fields_of(state)[name]
    start, types = f"{name}/", {Opponent: game.opponent}
    lines = {
        k.removeprefix(start): v for k, v in found.items() if k.startswith(start) and v is not None
    }
    if name == PARTY:
        return tuple(replace(m, away=not m.away) if m.away == (m.id in lines) else m for m in now)
    if isinstance(now, dict):
        return known.read(lines, name, types)
    if not isinstance(now, tuple) or name in state.kept_whole:
        return known.read(found.get(name), name, types)
    keys = [key for key in dict.fromkeys([*str(lines.pop("", "")).split(), *lines]) if key in lines]
    return listed(
        dict(zip(keys, known.read([lines[key] for key in keys], name, types), strict=True))
    )


def rebuilt(game: Game, state: _S, changes: Units, *sides: _S) -> _S:
    """A state with some units changed. If it is a blend of `sides`, its rules tidy it up."""
    names = {field_of(unit) for unit in changes} & fields_of(state).keys()
    found = {**units(state, names), **changes}
    values = {name: read_field(game, state, name, found) for name in names}
    if sides:
        values |= state.mended({**vars(state), **values}, sides)
    return replace(state, **values)
