"""Envelopes as links of letters and digits alone, and finding those links in pasted text.

A payload is one character of version, three of length, the body and six of checksum. That
frame is the same in every version, so a newer link can be told from a damaged one.
"""

import re
import zlib
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import unquote

from highestdie.core import Event, FormatError, NewerVersionError, RefusedError
from highestdie.core.remembering import by_identity
from highestdie.core.schema import Data, encode
from highestdie.formats.envelopes import FORMAT, Envelope, read_envelope
from highestdie.formats.migrations.envelopes import PHRASES_IN_VERSION_1
from highestdie.formats.packing import MOST_UNPACKED, TOO_LARGE, check_book, pack, unpack
from highestdie.formats.stamps import each_lineage, grow, shrink
from highestdie.formats.text import check_size
from highestdie.formats.versions import UPDATE
from highestdie.language import figure, tr

_LINEAGE_ROOM = 36
"""The bytes set aside for a sheet's lineage, so that its code stays the same size through play."""
MOST_CHARACTERS = 32_000
MOST_PASTED = 2_000_000
MOST_LINKS, _MOST_COPIES = 200, 5
FITS_A_POST = 2_000
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_HEAD, _CHECK = 4, 6
_BOOK = 3
_CHUNK = 32
_WIDTHS = [next(w for w in range(44) if 62**w >= 256**size) for size in range(_CHUNK + 1)]
"""How many digits hold each number of bytes."""
_ALTERED = tr(
    "This link has been cut off or altered, so it can't be trusted. Ask for it again, whole."
)
# What wrapping, quoting and forums put inside a long link.
_FILLER = re.compile(
    r"<wbr\s*/?>|<br\s*/?>|&(?:nbsp|shy|gt|#8203);|[\s>\u200b-\u200f\u2060\xad\ufeff]"
)
_START = re.compile("#/c/")
# phpBB shows 39 characters of a long link, and MyBB 40, then dots and the last ten.
_SHORTENED = re.compile(r"(https?://\S{31,33}?) ?\.\.\. ?([0-9A-Za-z]{10})\b")
_SHORTENED_BY_A_FORUM = tr(
    "The forum has shortened the link that ends “{}”, so this text doesn't "
    "hold it. Copy the posts from the page itself, copy that link's address, "
    "or pick the saved page as a file."
)


def _digits(number: int, width: int) -> str:
    digits = ""
    for _ in range(width):
        number, last = divmod(number, 62)
        digits = _DIGITS[last] + digits
    return digits


def _number(digits: str) -> int:
    total = 0
    for digit in digits:
        total = total * 62 + _DIGITS.index(digit)
    return total


def frame(data: bytes, version: int = FORMAT) -> str:
    """Bytes as a payload."""
    chunks = (data[at : at + _CHUNK] for at in range(0, len(data), _CHUNK))
    body = "".join(_digits(int.from_bytes(chunk), _WIDTHS[len(chunk)]) for chunk in chunks)
    text = _DIGITS[version] + _digits(_HEAD + len(body) + _CHECK, _HEAD - 1) + body
    return text + _digits(zlib.crc32(text.encode()), _CHECK)


def _unframe(text: str) -> bytes:
    if not re.fullmatch("[0-9A-Za-z]*", text) or len(text) < _HEAD + _CHECK:
        raise FormatError(_ALTERED)
    checked, check = text[:-_CHECK], text[-_CHECK:]
    if _number(text[1:_HEAD]) != len(text) or _number(check) != zlib.crc32(checked.encode()):
        raise FormatError(_ALTERED)
    if _number(text[0]) > FORMAT:
        raise NewerVersionError(UPDATE)
    width = _WIDTHS[_CHUNK]
    chunks = [checked[at : at + width] for at in range(_HEAD, len(checked), width)]
    try:
        return b"".join(_number(each).to_bytes(_WIDTHS.index(len(each))) for each in chunks)
    except (OverflowError, ValueError):
        raise FormatError(_ALTERED) from None


def _plain(value: Data) -> Any:
    plain = encode(value, sparse=True)
    return plain if isinstance(value, Event) else each_lineage(plain, shrink)


@by_identity(most=64)
def _packed_part(part: Data) -> bytes:
    """Fitting a code tries the same sheets and events in several envelopes."""
    return pack(_plain(part))


@lru_cache(maxsize=16)
def _packed(envelope: Envelope) -> tuple[bytes, bytes]:
    """As it is packed, and as it is sent after the name of its phrases."""
    parts = {"sheets": envelope.sheets, "events": envelope.events}
    lists = {name: [*map(_packed_part, held)] for name, held in parts.items() if held}
    packed = pack(_plain(replace(envelope, sheets=(), events=())) | lists)
    body = min(b"\0" + packed, b"\1" + zlib.compress(packed, 9, wbits=-15), key=len)
    spare = 0
    if envelope.character and not envelope.events:
        lineage = _plain(envelope.sheets[0]).get("lineage")
        spare = _LINEAGE_ROOM - len(pack(lineage)) if lineage else 0
    return packed, body + bytes(max(0, spare))


def link_length(envelope: Envelope) -> int:
    """How long its fragment would be. This is much quicker than writing it."""
    packed, body = _packed(envelope)
    if len(packed) > MOST_UNPACKED:
        return MOST_UNPACKED
    chunks, rest = divmod(_BOOK + len(body), _CHUNK)
    return len(_START.pattern) + _HEAD + chunks * _WIDTHS[_CHUNK] + _WIDTHS[rest] + _CHECK


def write_link(envelope: Envelope) -> str:
    """The fragment, from its `#`."""
    packed, body = _packed(envelope)
    plain, book = unpack(packed)
    data = book + body
    if len(data) > MOST_CHARACTERS or len(payload := frame(data)) > MOST_CHARACTERS:
        raise FormatError(tr("This is too large for a link."))
    # Never hand out a link that would be refused.
    read_envelope(each_lineage(plain, grow), FORMAT)
    return f"#/c/{payload}"


def read_payload(text: str) -> Envelope:
    """What follows `#/c/`, exactly."""
    if len(text) > MOST_CHARACTERS:
        raise FormatError(
            tr(
                "A link holds {most_characters} characters at most. This has more.",
                most_characters=figure(MOST_CHARACTERS),
            )
        )
    data, version = _unframe(text), _number(text[0])
    if version == 1:
        return read_envelope(unpack(_inflated(data), PHRASES_IN_VERSION_1)[0], version)
    plain, book = unpack(_inflated(data[_BOOK:]))
    check_book(book, data[:_BOOK])
    return read_envelope(each_lineage(plain, grow), version)


def _inflated(data: bytes) -> bytes:
    if data[:1] != b"\1":
        return data[1:]
    inflater = zlib.decompressobj(wbits=-15)
    try:
        packed = inflater.decompress(data[1:], MOST_UNPACKED + 1)
    except zlib.error:
        raise FormatError(_ALTERED) from None
    if len(packed) > MOST_UNPACKED:
        raise FormatError(TOO_LARGE)
    return packed


class Found(NamedTuple):
    envelopes: dict[str, Envelope]
    """By fragment, in the order that they were found."""
    problems: list[RefusedError]


def _shortened(pasted: str, address: str, whole: Iterable[str]) -> dict[str, RefusedError]:
    """By its end, each of our links that is there only as a forum shows it."""
    ends, problems = {each[-10:] for each in whole}, dict[str, RefusedError]()
    for start, end in _SHORTENED.findall(pasted):
        if end not in ends and ("#/c" in start or (address and f"{address}#/c/".startswith(start))):
            problems[end] = FormatError(_SHORTENED_BY_A_FORUM.format(end))
    return problems


def find_links(pasted: str, address: str = "") -> Found:
    """Every link in some text, on any host, however it was wrapped or encoded.

    `address` is this site's, by which a link is known when a forum has left little else of it.
    """
    check_size(len(pasted), MOST_PASTED)
    text = _FILLER.sub("", unquote(unquote(pasted)))
    starts = [each.end() for each in _START.finditer(text)]
    # A page has each link as an address and as a label, and again wherever it is quoted.
    if len(starts) > _MOST_COPIES * MOST_LINKS:
        raise FormatError(
            tr("That holds more than {most_links} links. Paste it in parts.", most_links=MOST_LINKS)
        )
    envelopes, broken = {}, {}
    stumps = {
        start.partition("#/c/")[2] for start, _ in _SHORTENED.findall(pasted) if "#/c/" in start
    }
    for start in starts:
        run = re.split("[^0-9A-Za-z]", text[start : start + MOST_CHARACTERS + 1], maxsplit=1)[0]
        # The link says how long it is, so words that follow it are left behind.
        payload = run[: max(_HEAD, _number(run[1:_HEAD]))]
        try:
            if f"#/c/{payload}" not in envelopes and payload not in stumps:
                envelopes[f"#/c/{payload}"] = read_payload(payload)
        except RefusedError as refusal:
            which = (
                (" " + tr("It is the one that ends “{payload}”.", payload=payload[-8:]))
                if len(starts) > 1
                else ""
            )
            broken[payload] = type(refusal)(f"{refusal}{which}")
    # Forums show a shortened copy of a link beside the whole one. That is no problem.
    problems = [
        problem
        for payload, problem in broken.items()
        if not any(whole.startswith(f"#/c/{payload}") for whole in envelopes)
    ]
    return Found(envelopes, [*problems, *_shortened(pasted, address, envelopes).values()])
