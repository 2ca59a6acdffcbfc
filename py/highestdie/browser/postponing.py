"""A `dataclass` that does its work when the class is first used.

Making all 150 takes a third of the app's import, and a sheet uses a few dozen.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

# A class is used through one of these: to make an instance, to list its fields, or to extend it.
_WAYS_IN = ("__init__", "__dataclass_fields__")


class _Unmade:
    def __init__(self, make: Callable[[], type], name: str) -> None:
        self._make, self._name = make, name

    def __get__(self, instance: object, owner: type) -> Any:
        made = getattr(self._make(), self._name)
        return made.__get__(instance, owner) if callable(made) else made


def postponed_dataclass(cls: type | None = None, /, **options: bool) -> Any:
    if cls is None:
        return partial(postponed_dataclass, **options)
    # With slots, `dataclass` gives back another class.
    if options.get("slots") or "__init__" in vars(cls):
        return dataclass(cls, **options)

    def make() -> type:
        for name in _WAYS_IN:
            delattr(cls, name)
        return dataclass(cls, **options)

    for name in _WAYS_IN:
        setattr(cls, name, _Unmade(make, name))
    return cls
