"""Changing records: every change is a journal entry, and every entry can be undone."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import takewhile

from highestdie.core import Dice, Entry, EntryKind, RefusedError, State, ancestry, changes
from highestdie.core.items import new_key
from highestdie.core.schema import MOST_NAME, Json, encode
from highestdie.formats.records import (
    FORMAT,
    MOST_SCENES,
    UNDO_DEPTH,
    Kind,
    Loose,
    Record,
    read_state,
)
from highestdie.storage.shelf import PAGE, Shelf
from highestdie.storage.store import Store

KEPT_BY_TRIM = 50
_NO_WRITER = "loose"
"""Stands in until a loose record's state first changes, so that drawing it needs no dice."""
_TYPING_PAUSE_MS = 120_000


def _undoable(record: Record) -> Json:
    return {"state": encode(record.state), "deleted": record.deleted}


def _restored(record: Record, plain: Json) -> Record:
    state = read_state(record.kind, record.game, plain.get("state"))
    return replace(record, state=state, deleted=bool(plain.get("deleted")))


def _changes_only(entry: Entry, fields: tuple[str, ...]) -> bool:
    paths = [["state", name] for name in fields]
    return bool(entry.changes) and all(path[:2] in paths for path, *_ in entry.changes)


class Library(Shelf):
    def __init__(self, store: Store, dice: Dice, clock: Callable[[], int]) -> None:
        super().__init__(store)
        self.dice = dice
        self.clock = clock

    def need(self, record_id: str) -> Record:
        """A record that must be here."""
        if record := self.record(record_id):
            return record
        raise RefusedError("That isn't on this phone, or can't be opened. Look under Characters.")

    def blank(self, kind: Kind, game_id: str, state: State, record_id: str = "") -> Record:
        """A record that is not stored yet."""
        record_id = record_id or ancestry.new_id(self.dice)
        writer = ancestry.new_writer(self.dice)
        return Record(FORMAT, record_id, kind, game_id, state, writer, {writer: 1}, self.clock())

    def loose(self, game_id: str) -> Record:
        """The record of a game's characterless rolls and own lists. Stored at its first change."""
        record_id = game_id
        while not (record := self.record(record_id)) and f"record:{record_id}" in self.newer:
            record_id += "-old"
        state = Loose("Rolls with no character")
        return record or Record(FORMAT, record_id, Kind.LOOSE, game_id, state, _NO_WRITER, {}, 0)

    def add(self, record: Record, text: str) -> Record:
        """Store a new record. Undoing its first entry deletes it."""
        entry = Entry(text, at=self.clock(), changes=((["deleted"], True, False),))
        entry = replace(entry, id=new_key(self.dice))
        record = replace(record, entries=1, undo=(0,))
        self.save(record, [entry])
        return record

    def commit(
        self, before: Record, after: Record, entry: Entry, also: Iterable[Entry] = ()
    ) -> Entry:
        """Store a step with the entry that tells of it."""
        n, undo, made = before.entries, before.undo, tuple[changes.Change, ...]()
        if before.state is not after.state or before.deleted != after.deleted:
            start = _undoable(before)
            if entry.topic and (last := self._still_typing(before, entry.topic)):
                start = changes.apply(start, last.changes, backwards=True)
                n, undo = last.n, undo[:-1]
            made = tuple(changes.difference(start, _undoable(after)))
        at, key = entry.at or self.clock(), entry.id or new_key(self.dice)
        entry = replace(entry, n=n, at=at, id=key, changes=made)
        after = replace(after, entries=n + 1, undo=(*undo, n)[-UNDO_DEPTH:], redo=())
        self.save(self._stamped(before, after), [*also, entry])
        return entry

    def undo(self, record: Record) -> Entry:
        if not record.undo:
            raise RefusedError("There is nothing left to undo.")
        n = record.undo[-1]
        moved = replace(record, undo=record.undo[:-1], redo=(*record.redo, n)[-UNDO_DEPTH:])
        return self._replay(moved, n, backwards=True)

    def redo(self, record: Record) -> Entry:
        if not record.redo:
            raise RefusedError("There is nothing to redo.")
        n = record.redo[-1]
        moved = replace(record, undo=(*record.undo, n)[-UNDO_DEPTH:], redo=record.redo[:-1])
        return self._replay(moved, n, backwards=False)

    def mark_scene(self, record: Record, name: str) -> Entry:
        marked = replace(record, scenes=(*record.scenes, record.entries)[-MOST_SCENES:])
        return self.commit(
            record, marked, Entry(f"Scene: {name}" if name else "A new scene", EntryKind.SCENE)
        )

    def scenes(self, record: Record) -> list[Entry]:
        found = (self.entry(record.id, n) for n in reversed(record.scenes))
        return [each for each in found if each and not each.struck]

    def rewind(self, record: Record, scene_id: str) -> Entry:
        """Put the state back as it was at a marker, and strike what followed, as one step."""
        scene = next((each for each in self.scenes(record) if each.id == scene_id), None)
        if scene is None:
            raise RefusedError("That scene is no longer in the journal.")
        plain, struck, kept = _undoable(record), [], record.state.outside_the_story
        for entry in takewhile(lambda each: each.n > scene.n, self.entries(record)):
            # An earlier rewind is unwound like any other step, with the steps that it struck.
            if entry.changes and not entry.undone:
                plain = changes.apply(plain, entry.changes, backwards=True)
            if not entry.struck and not _changes_only(entry, kept):
                struck.append(replace(entry, rewound=True))
        staying = {name: getattr(record.state, name) for name in kept}
        state = replace(_restored(record, plain).state, **staying)
        told = Entry(
            f"Rewound to “{scene.text[:200]}”.",
            EntryKind.REWIND,
            rewinds=tuple(e.n for e in struck),
        )
        return self.commit(record, replace(record, state=state), told, reversed(struck))

    def trim_point(self, record: Record) -> int:
        """The oldest entry that trimming keeps."""
        oldest = min(record.entries - KEPT_BY_TRIM, *record.undo[-KEPT_BY_TRIM:], record.entries)
        return max(record.first, oldest // PAGE * PAGE)

    def trim(self, record: Record, first: int) -> None:
        """Drop the pages before an entry, and the undo steps that needed them."""
        undo = tuple(n for n in record.undo if n >= first)
        redo = record.redo if all(n >= first for n in record.redo) else ()
        trimmed = replace(record, first=first, undo=undo, redo=redo)
        self.save(trimmed, drop=self.page_keys(record.id, first))

    @staticmethod
    def renamed(state: State, suffix: str) -> State:
        """A state whose name tells it from the one that it was copied from."""
        return replace(state, name=f"{state.title[: MOST_NAME - len(suffix)]}{suffix}")

    def add_copy(self, record: Record, journal: Iterable[Entry]) -> Record:
        """Store a record and its journal again under a new id, as something separate."""
        fresh = self.blank(record.kind, record.game, record.state)
        entries = [entry.as_history().renumbered(n, {}) for n, entry in enumerate(journal)]
        copy = replace(fresh, entries=len(entries), deleted=record.deleted, unknown=record.unknown)
        self.save(copy, entries)
        return copy

    def rescue(self) -> list[Record]:
        """Keep, as copies, unsaved changes to records that another tab has since written."""
        copies = []
        for group in self.store.waiting():
            if group in self.store.waiting() and self.store.overtaken(group):
                record = self.record(group)
                journal = list(self.entries(record))[::-1] if record else []
                self.store.abandon(group)
                if record:
                    state = self.renamed(record.state, " (this tab's copy)")
                    copies.append(self.add_copy(replace(record, state=state), journal))
        self.store.retry()
        return copies

    def _still_typing(self, record: Record, topic: str) -> Entry | None:
        if record.undo[-1:] != (record.entries - 1,):
            return None
        last = self.entry(record.id, record.entries - 1)
        recent = last and last.topic == topic and self.clock() - last.at < _TYPING_PAUSE_MS
        return last if recent else None

    def _replay(self, record: Record, n: int, *, backwards: bool) -> Entry:
        entry = self.entry(record.id, n)
        if entry is None:
            raise RefusedError("That step's journal entry can't be read, so it stays as it is.")
        plain = changes.apply(_undoable(record), entry.changes, backwards=backwards)
        entry = replace(entry, undone=backwards)
        struck = filter(None, (self.entry(record.id, each) for each in entry.rewinds))
        also = [replace(each, rewound=not backwards) for each in struck]
        self.save(self._stamped(record, _restored(record, plain)), [*also, entry])
        return entry

    def _stamped(self, before: Record, after: Record) -> Record:
        """Count a change of state in the ancestry, unless it came with ancestry of its own."""
        if (
            before.state is after.state
            or before.state == after.state
            or before.ancestry != after.ancestry
        ):
            return after
        writer = ancestry.new_writer(self.dice) if after.writer == _NO_WRITER else after.writer
        seen = ancestry.advanced(after.ancestry, writer)
        return replace(after, writer=writer, ancestry=seen, changed=self.clock())
