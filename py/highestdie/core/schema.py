"""Frozen dataclasses to and from plain JSON values, checking every type and limit on the way in."""

import math
import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

from highestdie.core.errors import FormatError

Json = dict[str, Any]
MAX_DEPTH = 16
_SCALARS = (str, int)
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


class Size(NamedTuple):
    """The most characters in a text, or items in a list."""

    most: int
    least: int = 0


class Between(NamedTuple):
    """The range of a whole number."""

    low: int
    high: int


class OneOf(NamedTuple):
    """The values that a field may take."""

    values: tuple[object, ...]


class Shape(NamedTuple):
    """A pattern that the whole of a text must match."""

    pattern: str


MOST_NAME, MOST_LINE = 120, 2_000
Name = Annotated[str, Size(MOST_NAME)]
Line = Annotated[str, Size(MOST_LINE)]
Prose = Annotated[str, Size(20_000)]
_MOST_COUNT = 10**9
Count = Annotated[int, Between(0, _MOST_COUNT)]
Moment = Annotated[int, Between(0, 10**14)]
"""Milliseconds since 1970, UTC."""
Id = Annotated[str, Shape("[a-z0-9-]{1,40}")]


@dataclass(frozen=True)
class Data:
    """Something stored. Fields that this release does not know ride along in `unknown`."""

    unknown: Json = field(default_factory=dict, kw_only=True, repr=False, hash=False)


_D = TypeVar("_D", bound=Data)


@cache
def _fields(kind: Any) -> dict[str, tuple[Any, Any]]:
    return {
        each.name: (
            each.type,
            each.default if each.default_factory is MISSING else each.default_factory(),
        )
        for each in fields(kind)
        if each.name != "unknown"
    }


def encode(value: Any, *, sparse: bool = False) -> Any:
    """Turn data into JSON values. `sparse` leaves out fields that hold their default."""
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, Data):
        plain, kind = dict(value.unknown), cast("Any", type(value))
        for name, (_, default) in _fields(kind).items():
            held = getattr(value, name)
            if not (sparse and held == default):
                plain[name] = encode(held, sparse=sparse)
        return plain
    if isinstance(value, tuple):
        return [i if isinstance(i, _SCALARS) else encode(i, sparse=sparse) for i in value]
    if isinstance(value, dict):
        return {key: encode(item, sparse=sparse) for key, item in value.items()}
    return value


def decode(kind: type[_D], plain: object, types: Mapping[Any, Any] | None = None) -> _D:
    """Build `kind` from JSON values, or refuse. `types` swaps a base class for a game's own."""
    result: _D = _decode(kind, plain, "the data", types or {})
    return result


def check_plain(value: object, depth: int = 0) -> None:
    """Hold a value of no declared type to the nesting limit, and to what can be written again."""
    if depth > MAX_DEPTH:
        raise FormatError(f"The data is nested more than {MAX_DEPTH} levels deep.")
    if isinstance(value, str) and _UNWRITABLE.search(value):
        raise FormatError("The text holds a character that can't be stored.")
    if isinstance(value, float) and not math.isfinite(value):
        raise FormatError("The data holds a number that this app never writes.")
    if isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            check_plain(item, depth + 1)


@cache
def _parts(kind: Any) -> tuple[Any, tuple[Any, ...], Any]:
    limit = None
    if get_origin(kind) is Annotated:
        kind, *_, limit = get_args(kind)
    return get_origin(kind) or kind, get_args(kind), limit


def _decode(kind: Any, plain: Any, name: str, types: Mapping[Any, Any]) -> Any:
    origin, arguments, limit = _parts(kind)
    if origin is Any:
        check_plain(plain)
        return plain
    if type(None) in arguments:
        return None if plain is None else _decode(arguments[0], plain, name, types)
    expected = origin if origin in (str, int, bool) else list if origin is tuple else dict
    fits = type(plain) is expected
    if not fits:
        wanted = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}
        raise FormatError(f"{_label(name)} should be {wanted.get(expected, 'a set of fields')}.")
    if limit:
        _check_limit(limit, plain, name)
    if origin is str and _UNWRITABLE.search(plain):
        check_plain(plain)
    if origin is tuple and arguments[0] is Count and _all_counts(plain):
        return tuple(plain)
    if origin is tuple:
        return tuple(_decode(arguments[0], item, name, types) for item in plain)
    if origin is dict:
        return {
            _decode(arguments[0], key, name, types): _decode(arguments[1], item, key, types)
            for key, item in plain.items()
        }
    return _decode_data(types.get(origin, origin), plain, types) if expected is dict else plain


def _all_counts(items: list[Any]) -> bool:
    """A shortcut for undo stacks, which are most of the values in a record."""
    return all(type(item) is int and 0 <= item <= _MOST_COUNT for item in items)


def _decode_data(kind: Any, plain: Json, types: Mapping[Any, Any]) -> Any:
    known, values = _fields(kind), {}
    for name, (declared, default) in known.items():
        if name in plain:
            values[name] = _decode(declared, plain[name], name, types)
        elif default is MISSING:
            raise FormatError(f"{_label(name)} is missing.")
    unknown = {key: value for key, value in plain.items() if key not in known}
    if unknown:
        check_plain(unknown)
    return kind(**values, unknown=unknown)


def _check_limit(limit: object, plain: Any, name: str) -> None:
    if isinstance(limit, Size) and not limit.least <= len(plain) <= limit.most:
        unit = "characters" if isinstance(plain, str) else "entries"
        bound = f"at most {limit.most:,}" if len(plain) > limit.most else f"at least {limit.least}"
        raise FormatError(f"{_label(name)} takes {bound} {unit}, and this has {len(plain):,}.")
    if isinstance(limit, Between) and not limit.low <= plain <= limit.high:
        raise FormatError(f"{_label(name)} must be from {limit.low:,} to {limit.high:,}.")
    if isinstance(limit, OneOf) and plain not in limit.values:
        choices = ", ".join(str(value) for value in limit.values if value != "")
        raise FormatError(f"{_label(name)} must be one of: {choices}.")
    if isinstance(limit, Shape) and not re.fullmatch(limit.pattern, plain):
        raise FormatError(f"{_label(name)} is not in a form that this app writes.")


def _label(name: str) -> str:
    return name[:40].replace("_", " ").capitalize()
