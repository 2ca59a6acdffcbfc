"""Intents: named functions that a view attaches to a control and the page later calls.

mypy checks their arguments where they are attached. Their annotations check them again when they
are called, since the page may have been drawn by another release.
"""

import json
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from highestdie.core.schema import decode
from highestdie.formats.versions import dump
from highestdie.ui.state import seats
from highestdie.ui.state.seats import Seat
from highestdie.ui.state.session import Session

_F = TypeVar("_F", bound=Callable[..., None])
_Ts = TypeVarTuple("_Ts")
_HANDLERS: dict[str, Callable[..., None]] = {}
Attributes = dict[str, str]
REPEATS = {"data-repeats": ""}
"""Marks a control that is meant to be tapped several times, such as a stepper."""
DISABLED = {"disabled": "disabled"}


def _name(handler: Callable[..., None]) -> str:
    return f"{handler.__module__.removeprefix('highestdie.ui.')}.{handler.__name__}"


def intent(handler: _F) -> _F:
    """Register a function of the session, and of seats or JSON values."""
    _HANDLERS[_name(handler)] = handler
    return handler


def _spell(handler: Callable[..., None], arguments: tuple[object, ...]) -> str:
    return dump([_name(handler), *[a.key if type(a) is Seat else a for a in arguments]])


def tap(handler: Callable[[Session, *_Ts], None], *arguments: *_Ts) -> Attributes:
    """Attributes for a button that runs an intent."""
    return {"data-tap": _spell(handler, arguments)}


def submit(handler: Callable[[Session, *_Ts], None], *arguments: *_Ts) -> Attributes:
    """Attributes for a form that runs an intent."""
    return {"data-submit": _spell(handler, arguments)}


def typing(handler: Callable[[Session, *_Ts, Any], None], *arguments: *_Ts) -> Attributes:
    """Attributes for a field that runs an intent, with its value last, on every change."""
    return {"data-typing": _spell(handler, arguments)}


def run(session: Session, spelled: str, *values: object) -> None:
    """Run the intent that one of the attributes above spells."""
    name, *given = json.loads(spelled)
    kinds = list(_HANDLERS[name].__annotations__.values())[1:]
    arguments = [
        seats.find(session, decode(str, each)) if kind is Seat else decode(kind, each)
        for kind, each in zip(kinds, given, strict=False)
    ]
    _HANDLERS[name](session, *arguments, *values)
