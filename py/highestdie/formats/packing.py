"""JSON values as few bytes. A text that is in the phrase book goes as its number there.

Each value starts with a varint: its low three bits are its kind, and the rest a number, a length
or a count. The phrase book is only ever appended to, so a number means the same text for good.
A fork may append other texts, so a link also carries a checksum of the phrases that it uses.
"""

import json
import zlib
from functools import cache, lru_cache
from typing import Any

from highestdie.core import FormatError, NewerVersionError
from highestdie.core.resources import read_text
from highestdie.core.schema import MAX_DEPTH
from highestdie.language import tr

MOST_UNPACKED = 500_000
_NUMBER, _NEGATIVE, _TEXT, _PHRASE, _LIST, _OBJECT, _CONSTANT, _DECIMAL = range(8)
_LONGEST_HEAD = 10
_CONSTANTS = (False, True, None)
TOO_LARGE = tr(
    "It unpacks to more than {size} kB, the most that a link may hold.", size=MOST_UNPACKED // 1000
)
_OTHER_BOOK = tr(
    "This link uses a phrase book that this app doesn't have. If it was made on another site, open "
    "it there, or ask for a file. Otherwise go online and update the app."
)
_GARBLED = tr("This link's contents are garbled.")


@cache
def phrases() -> tuple[str, ...]:
    return tuple(json.loads(read_text("highestdie.formats", "phrases.json")))


@cache
def _phrase_numbers() -> dict[str, int]:
    return {text: number for number, text in enumerate(phrases())}


@lru_cache(maxsize=4096)
def _head(kind: int, number: int) -> bytes:
    value, out = number << 3 | kind, bytearray()
    while value > 0x7F:
        out.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes((*out, value))


def _pack_text(text: str) -> bytes:
    if (number := _phrase_numbers().get(text)) is not None:
        return _head(_PHRASE, number)
    data = text.encode()
    return _head(_TEXT, len(data)) + data


def pack(value: Any) -> bytes:
    """Bytes stand for a part that is packed already."""
    if isinstance(value, str):
        return _pack_text(value)
    if isinstance(value, dict):
        fields = [_pack_text(key) + pack(each) for key, each in value.items()]
        return _head(_OBJECT, len(value)) + b"".join(fields)
    if isinstance(value, list):
        return _head(_LIST, len(value)) + b"".join(map(pack, value))
    if isinstance(value, bytes):
        return value
    if value is None or isinstance(value, bool):
        return _head(_CONSTANT, _CONSTANTS.index(value))
    if isinstance(value, int):
        return _head(_NUMBER if value >= 0 else _NEGATIVE, abs(value))
    digits = str(value).encode()
    return _head(_DECIMAL, len(digits)) + digits


def unpack(data: bytes, known: int | None = None) -> tuple[Any, bytes]:
    """A value, and the name of the phrases in it. They must be among the first `known`."""
    reader = _Reader(data, phrases()[:known])
    value = reader.value(0)
    if any(data[reader.at :]):
        raise FormatError(_GARBLED)
    return value, reader.checksum.to_bytes(4)[1:]


def check_book(ours: bytes, theirs: bytes) -> None:
    if ours != theirs:
        raise NewerVersionError(_OTHER_BOOK)


class _Reader:
    def __init__(self, data: bytes, book: tuple[str, ...]) -> None:
        self.data, self.book, self.checksum = data, book, 0
        self.at = 0
        self.expanded = len(data)

    def next_bytes(self, count: int) -> bytes:
        self.at += count
        if self.at > len(self.data):
            raise FormatError(_GARBLED)
        return self.data[self.at - count : self.at]

    def head(self) -> tuple[int, int]:
        value = 0
        for count, byte in enumerate(self.data[self.at : self.at + _LONGEST_HEAD]):
            value |= (byte & 0x7F) << 7 * count
            if byte < 0x80:
                self.at += count + 1
                return value & 7, value >> 3
        raise FormatError(_GARBLED)

    def phrase(self, number: int) -> str:
        if number >= len(self.book):
            raise NewerVersionError(_OTHER_BOOK)
        self.checksum = zlib.crc32(self.book[number].encode(), self.checksum)
        self.expanded += len(self.book[number])
        if self.expanded > MOST_UNPACKED:
            raise FormatError(TOO_LARGE)
        return self.book[number]

    def value(self, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise FormatError(
                tr("This link is nested more than {most} levels deep.", most=MAX_DEPTH)
            )
        kind, number = self.head()
        if kind == _PHRASE:
            return self.phrase(number)
        if kind in (_NUMBER, _NEGATIVE):
            return number if kind == _NUMBER else -number
        if kind == _LIST:
            return [self.value(depth + 1) for _ in range(number)]
        if kind == _OBJECT:
            pairs = [(self.value(depth + 1), self.value(depth + 1)) for _ in range(number)]
            if not all(isinstance(key, str) for key, _ in pairs):
                raise FormatError(_GARBLED)
            return dict(pairs)
        try:
            if kind == _CONSTANT:
                return _CONSTANTS[number]
            text = self.next_bytes(number).decode()
            return text if kind == _TEXT else float(text)
        except (IndexError, ValueError):
            raise FormatError(_GARBLED) from None
