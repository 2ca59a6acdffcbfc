"""The saved form of a record and of a page of its journal. docs/formats.md describes both."""

import binascii
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated, Any

from highestdie.core import Character, Entry, FormatError, NewerVersionError, State, Table
from highestdie.core.changes import changed_keys
from highestdie.core.lineage import Lineage
from highestdie.core.lists import OwnLists
from highestdie.core.lore import Lore
from highestdie.core.readers import MOST_READERS, Reader, Readers
from highestdie.core.remembering import by_identity
from highestdie.core.schema import Count, Data, ForTable, Id, Json, Moment, Size, decode, encode
from highestdie.core.state import id_tag
from highestdie.core.table import Member
from highestdie.core.tidings import Editions
from highestdie.formats.migrations.saves import PAGE_MIGRATIONS, RECORD_MIGRATIONS
from highestdie.formats.versions import UPDATE, dump, parse, upgrade
from highestdie.games import GAMES
from highestdie.language import tr

FORMAT = 3
UNDO_DEPTH = 100
MOST_SCENES = 20
_MOST_PAGE_BYTES, _FEW_STAMPS = 50_000_000, 40


class Kind(StrEnum):
    """What a record or an envelope holds."""

    CHARACTER = auto()
    TABLE = auto()
    LOOSE = auto()
    INVITATION = auto()
    PLAY = auto()
    """A call, an answer or changes to sheets, with no whole sheet."""


@dataclass(frozen=True)
class Loose(State):
    """What a phone keeps for a game apart from any character."""

    lists: ForTable[OwnLists] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Record(Data):
    format: int
    id: Id
    kind: Kind
    game: Id
    state: State
    lineage: Lineage
    changed: Moment
    deleted: bool = False
    first: Count = 0
    """The number of the oldest journal entry that has not been trimmed."""
    entries: Count = 0
    """The number that the next journal entry takes."""
    undo: Annotated[tuple[Count, ...], Size(UNDO_DEPTH)] = ()
    redo: Annotated[tuple[Count, ...], Size(UNDO_DEPTH)] = ()
    scenes: Annotated[tuple[Count, ...], Size(MOST_SCENES)] = ()
    """The entries that mark the latest scenes."""
    readers: Readers = field(default_factory=dict, hash=False)
    """At a table, by character id. For a character, by table tag."""
    told: Editions = field(default_factory=dict, hash=False)
    """At a table, when what the players may see of each piece of lore last changed."""

    def __post_init__(self) -> None:
        if not 0 <= self.entries - self.first <= 1_000_000:
            raise FormatError(tr("The journal's length is impossible."))

    @property
    def table_tag(self) -> str:
        """Of the table that it is, or plays at."""
        if isinstance(self.state, Character):
            return self.state.table
        return id_tag(self.id) if isinstance(self.state, Table) else ""

    def owing(self, entries: Iterable[Entry]) -> "Record":
        """Each entry is owed to its readers, unless it is struck."""
        record = self
        for entry in entries:
            for key in entry.readers:
                record = record.with_reader(key, record.reader(key).owing([entry]))
        return record

    def reader(self, key: str) -> Reader:
        return self.readers.get(key) or Reader()

    def with_reader(self, key: str, reader: Reader) -> "Record":
        if reader == self.readers.get(key):
            return self
        others = [(name, each) for name, each in self.readers.items() if name != key]
        return replace(self, readers=dict([*others, (key, reader)][-MOST_READERS:]))


def state_types(kind: object, game_id: object) -> dict[Any, Any]:
    """Which classes hold the state of this kind of record."""
    if not isinstance(kind, str) or not isinstance(game_id, str):
        raise FormatError(tr("The data doesn't say what it is, or for which game."))
    game = GAMES.get(game_id)
    if game is None or kind not in tuple(Kind):
        raise NewerVersionError(UPDATE)
    state = {Kind.CHARACTER: game.character, Kind.LOOSE: Loose}.get(Kind(kind), Table)
    return {State: state, Character: game.character}


def read_state(kind: str, game_id: str, plain: object) -> State:
    return decode(State, plain, state_types(kind, game_id))


def read_record(plain: object) -> Record:
    current = upgrade(plain, FORMAT, RECORD_MIGRATIONS)
    return decode(Record, current, state_types(current.get("kind"), current.get("game")))


def _dump_around(plain: Json, **dumped: str) -> str:
    """An object, some of whose values are JSON already. It must have one that is not."""
    rest = dump({name: value for name, value in plain.items() if name not in dumped})
    return "".join([rest[:-1], *[f',"{name}":{text}' for name, text in dumped.items()], "}"])


class _LargeDict:
    """The JSON of one that is written at each tap. Only what has changed is written afresh."""

    def __init__(self) -> None:
        self._last: Mapping[str, object] = {}
        self._texts: dict[str, str] = {}
        self._whole = "{}"

    def text(self, values: Mapping[str, object]) -> str:
        if values and values is not self._last:
            for key in changed_keys(self._last, values):
                if key in values:
                    self._texts[key] = f'"{key}":{dump(encode(values[key], sparse=True))}'
                else:
                    del self._texts[key]
            self._last, self._whole = (
                values,
                f"{{{','.join(map(self._texts.__getitem__, values))}}}",
            )
        return self._whole if values else "{}"


_LORE, _STAMPS, _TOLD = _LargeDict(), _LargeDict(), _LargeDict()


@by_identity(most=64)
def _text(value: Data) -> str:
    if isinstance(value, Lineage) and len(value.stamps) > _FEW_STAMPS:
        rest = encode(replace(value, stamps={}), sparse=True) | {"writer": value.writer}
        return _dump_around(rest, stamps=_STAMPS.text(value.stamps))
    return dump(encode(value, sparse=isinstance(value, Lineage)))


@by_identity(most=2)
def _table_text(table: Table) -> str:
    party = ",".join(map(_text, table.party))
    rest = encode(replace(table, party=(), lore={}))
    return _dump_around(rest, party=f"[{party}]", lore=_LORE.text(table.lore))


def read_back(member: Member, record: Record) -> Member:
    """One of a party, as it would be read from what `write_record` writes."""
    return decode(Member, parse(_text(member)), state_types(record.kind, record.game))


def read_back_lore(lore: Lore) -> None:
    decode(Lore, parse(dump(encode(lore, sparse=True))))


def write_record(record: Record) -> str:
    # Most saves are rolls, which leave the state as it was, or change one of a party.
    plain = {**record.unknown, **vars(record)}
    del plain["unknown"]
    plain["readers"] = encode(record.readers, sparse=True)
    del plain["told"]
    told = {"told": _TOLD.text(record.told)} if record.told else {}
    state, lineage = record.state, _text(record.lineage)
    text = _table_text(state) if isinstance(state, Table) else _text(state)
    return _dump_around(plain, state=text, lineage=lineage, **told)


def write_page(entries: Iterable[str], *, packed: bool, unknown: Json) -> str:
    """A page, from the JSON of each entry."""
    listed = f"[{','.join(entries)}]"
    if packed:
        text = binascii.b2a_base64(zlib.compress(listed.encode(), 9), newline=False).decode()
        return dump({**unknown, "format": FORMAT, "packed": text})
    return _dump_around({**unknown, "format": FORMAT}, entries=listed)


def read_page(text: str) -> tuple[list[Any], Json]:
    """A page's entries as plain values, and its unknown fields."""
    page = parse(text)
    if isinstance(page, dict) and page.get("format") in range(FORMAT + 1) and "packed" in page:
        try:
            unpacker = zlib.decompressobj()
            listed = unpacker.decompress(binascii.a2b_base64(page.pop("packed")), _MOST_PAGE_BYTES)
            page["entries"] = parse(listed.decode()) if unpacker.eof else None
        except (zlib.error, ValueError, TypeError):
            raise FormatError(tr("A journal page can't be unpacked.")) from None
    page = upgrade(page, FORMAT, PAGE_MIGRATIONS)
    entries = page.pop("entries", None)
    if not isinstance(entries, list):
        raise FormatError(tr("A journal page has no entries."))
    return entries, {key: value for key, value in page.items() if key != "format"}
