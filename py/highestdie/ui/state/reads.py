"""Noting what a view reads from the session, so that its HTML is kept just as long as it holds."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")
Reads = dict[tuple[Any, ...], object]
"""Each function that was called, with its arguments, and what it gave."""
watching: list[Reads] = []


def noted(read: Callable[_P, _T]) -> Callable[_P, _T]:
    def noting(*arguments: _P.args, **named: _P.kwargs) -> _T:
        value = read(*arguments, **named)
        if watching:
            watching[-1][read, *arguments] = value
        return value

    return noting


def still_hold(reads: Reads) -> bool:
    return all(read(*arguments) == value for (read, *arguments), value in reads.items())


unrepeatable = noted(object)
"""A read that never holds, for a view that goes where its reads can't be followed."""
