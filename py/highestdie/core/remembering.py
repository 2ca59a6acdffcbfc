"""Reusing work on a frozen value, which most taps leave as the very same object."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

_Work = TypeVar("_Work", bound=Callable[..., Any])


def by_identity(most: int) -> Callable[[_Work], _Work]:
    """Like `lru_cache`, but it never hashes or compares the first argument, which is large."""

    def decorate(work: _Work) -> _Work:
        # Each value is held, so that no other can be given its id.
        kept: dict[Hashable, tuple[object, object]] = {}

        def remembered(value: object, *others: Hashable) -> object:
            key = (id(value), *others)
            kept[key] = found = kept.pop(key, None) or (value, work(value, *others))
            if len(kept) > most:
                del kept[next(iter(kept))]
            return found[1]

        return cast("_Work", remembered)

    return decorate
