"""Intents: named functions that a view attaches to a control and the page later calls."""

import json
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

_F = TypeVar("_F", bound=Callable[..., None])
_HANDLERS: dict[str, Callable[..., None]] = {}
_ENCODER = json.JSONEncoder(separators=(",", ":"))
Attributes = dict[str, str]


def _name(handler: Callable[..., None]) -> str:
    return f"{handler.__module__.removeprefix('highestdie.ui.')}.{handler.__name__}"


def intent(handler: _F) -> _F:
    """Register a function of the session and some JSON values."""
    _HANDLERS[_name(handler)] = handler
    return handler


@lru_cache(maxsize=1024, typed=True)
def _spell(handler: Callable[..., None], *arguments: Hashable) -> str:
    return _ENCODER.encode([_name(handler), *arguments])


def tap(handler: Callable[..., None], *arguments: Hashable) -> Attributes:
    """Attributes for a button that runs an intent."""
    return {"data-tap": _spell(handler, *arguments)}


def submit(handler: Callable[..., None], *arguments: Hashable) -> Attributes:
    """Attributes for a form that runs an intent."""
    return {"data-submit": _spell(handler, *arguments)}


def typing(handler: Callable[..., None], *arguments: Hashable) -> Attributes:
    """Attributes for a field that runs an intent, with its value last, on every change."""
    return {"data-typing": _spell(handler, *arguments)}


def run(session: object, spelled: str, *values: object) -> None:
    """Run the intent that one of the attributes above spells."""
    name, *arguments = json.loads(spelled)
    _HANDLERS[name](session, *arguments, *values)
