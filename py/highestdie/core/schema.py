"""Frozen dataclasses to and from plain JSON values, checking every type and limit on the way in."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin

from highestdie.core.errors import FormatError

Json = dict[str, Any]
MAX_DEPTH = 16
_Types = Mapping[Any, Any]
_Reader = Callable[[Any, str, _Types], Any]
"""Checks and builds a plain value, given the name of its field."""
_WANTED = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a set of fields",
}
_SCALARS = (str, int)
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


class Size(NamedTuple):
    """The most characters in a text, or items in a list."""

    most: int
    least: int = 0

    def complaint(self, plain: Any) -> str:
        if self.least <= len(plain) <= self.most:
            return ""
        unit = "characters" if isinstance(plain, str) else "entries"
        bound = f"at most {self.most:,}" if len(plain) > self.most else f"at least {self.least}"
        return f"takes {bound} {unit}, and this has {len(plain):,}"


class Between(NamedTuple):
    """The range of a whole number."""

    low: int
    high: int

    def complaint(self, plain: int) -> str:
        fits = self.low <= plain <= self.high
        return "" if fits else f"must be from {self.low:,} to {self.high:,}"


class OneOf(NamedTuple):
    """The values that a field may take."""

    values: tuple[object, ...]

    def complaint(self, plain: object) -> str:
        if plain in self.values:
            return ""
        return f"must be one of: {', '.join(str(value) for value in self.values if value != '')}"


class Shape(NamedTuple):
    """A pattern that the whole of a text must match."""

    pattern: re.Pattern[str]

    def complaint(self, plain: str) -> str:
        return "" if self.pattern.fullmatch(plain) else "is not in a form that this app writes"


MOST_NAME, MOST_LINE = 120, 2_000
Name = Annotated[str, Size(MOST_NAME)]
Line = Annotated[str, Size(MOST_LINE)]
Prose = Annotated[str, Size(20_000)]
_MOST_COUNT = 10**9
Count = Annotated[int, Between(0, _MOST_COUNT)]
Moment = Annotated[int, Between(0, 10**14)]
"""Milliseconds since 1970, UTC."""
Id = Annotated[str, Shape(re.compile("[a-z0-9-]{1,40}"))]


@dataclass(frozen=True)
class Data:
    """Something stored. Fields that this release does not know ride along in `unknown`."""

    unknown: Json = field(default_factory=dict, kw_only=True, repr=False, hash=False)


_D = TypeVar("_D", bound=Data)


@cache
def _fields(kind: Any) -> dict[str, tuple[_Reader, Any]]:
    return {
        each.name: (
            _reader(cast("Any", each.type)),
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
        plain, kind, own = dict(value.unknown), cast("Any", type(value)), vars(value)
        for name, (_, default) in _fields(kind).items():
            held = own[name]
            if not (sparse and held == default):
                plain[name] = held if isinstance(held, _SCALARS) else encode(held, sparse=sparse)
        return plain
    if isinstance(value, tuple):
        return [i if isinstance(i, _SCALARS) else encode(i, sparse=sparse) for i in value]
    if isinstance(value, dict):
        return {key: encode(item, sparse=sparse) for key, item in value.items()}
    return value


def decode(kind: type[_D], plain: object, types: _Types | None = None) -> _D:
    """Build `kind` from JSON values, or refuse. `types` swaps a base class for a game's own."""
    result: _D = _reader(cast("Any", kind))(plain, "the data", types or {})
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
def _reader(kind: Any) -> _Reader:
    """How to read one type, worked out once, since every save is read back as a check."""
    limit = None
    if get_origin(kind) is Annotated:
        kind, *_, limit = get_args(kind)
    origin, arguments = get_origin(kind) or kind, get_args(kind)
    if origin is Any:
        return _read_anything
    if type(None) in arguments:
        present = _reader(arguments[0])
        return lambda plain, name, types: None if plain is None else present(plain, name, types)
    expected = origin if origin in (str, int, bool) else list if origin is tuple else dict
    build = _builder(origin, arguments) if expected in (list, dict) else None

    def read(plain: Any, name: str, types: _Types) -> Any:
        if type(plain) is not expected:
            raise FormatError(f"{_label(name)} should be {_WANTED[expected]}.")
        if limit and (complaint := limit.complaint(plain)):
            raise FormatError(f"{_label(name)} {complaint}.")
        if type(plain) is str and not plain.isprintable():
            check_plain(plain)
        return build(plain, name, types) if build else plain

    return read


def _read_anything(plain: Any, _name: str, _types: _Types) -> Any:
    check_plain(plain)
    return plain


def _builder(origin: Any, arguments: tuple[Any, ...]) -> _Reader:
    """What makes a tuple, a dict or a dataclass out of its parts."""
    if origin is tuple:
        read, counts = _reader(arguments[0]), arguments[0] is Count
        return lambda plain, name, types: tuple(
            plain if counts and _all_counts(plain) else [read(item, name, types) for item in plain]
        )
    if origin is dict:
        read_key, read_item = map(_reader, arguments)
        return lambda plain, name, types: {
            read_key(key, name, types): read_item(item, key, types) for key, item in plain.items()
        }
    return lambda plain, _name, types: _build_data(types.get(origin, origin), plain, types)


def _all_counts(items: list[Any]) -> bool:
    """A shortcut for undo stacks, which are most of the values in a record."""
    return {*map(type, items)} == {int} and min(items) >= 0 and max(items) <= _MOST_COUNT


def _build_data(kind: Any, plain: Json, types: _Types) -> Any:
    known, values = _fields(kind), {}
    for name, (read, default) in known.items():
        if name in plain:
            values[name] = read(plain[name], name, types)
        elif default is MISSING:
            raise FormatError(f"{_label(name)} is missing.")
    unknown = {key: value for key, value in plain.items() if key not in known}
    if unknown:
        check_plain(unknown)
    return kind(**values, unknown=unknown)


def _label(name: str) -> str:
    return name[:40].replace("_", " ").capitalize()
