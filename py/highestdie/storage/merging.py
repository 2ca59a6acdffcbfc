"""Taking in a link or a backup without destroying anything that is here."""

from collections.abc import Sequence
from dataclasses import replace

from highestdie.core import Entry, ancestry
from highestdie.core.ancestry import Standing
from highestdie.formats.backups import Backup, Saved
from highestdie.formats.parcels import Parcel, incoming_state
from highestdie.formats.records import Record
from highestdie.storage.library import Library


def counterpart(library: Library, theirs: Parcel | Record) -> Record | None:
    """Our copy of the same thing."""
    ours = library.record(theirs.id)
    return ours if ours and (ours.kind, ours.game) == (theirs.kind, theirs.game) else None


def standing(library: Library, theirs: Parcel | Record) -> Standing:
    ours = counterpart(library, theirs)
    if ours is None:
        return "new"
    state = incoming_state(theirs, ours.state) if isinstance(theirs, Parcel) else theirs.state
    return ancestry.standing(state == ours.state, theirs.ancestry, ours.ancestry)


def _free_id(library: Library, wanted: str) -> str:
    return "" if library.store.get(f"record:{wanted}") is not None else wanted


def keep(library: Library, parcel: Parcel) -> Record:
    """Store a parcel as a record of its own. If its id is taken, it gets another."""
    record = library.blank(parcel.kind, parcel.game, parcel.state, _free_id(library, parcel.id))
    if record.id == parcel.id:
        record = replace(record, ancestry=parcel.ancestry, changed=parcel.changed)
    return library.add(record, "Arrived by link.")


def update(library: Library, ours: Record, theirs: Parcel | Record, told: str) -> None:
    """Replace our state with theirs, as one step that can be undone."""
    state = incoming_state(theirs, ours.state) if isinstance(theirs, Parcel) else theirs.state
    seen = ancestry.joined(ours.ancestry, theirs.ancestry)
    after = replace(ours, state=state, ancestry=seen, changed=theirs.changed, deleted=False)
    library.commit(ours, after, Entry(told))


def missing_entries(library: Library, ours: Record, journal: Sequence[Entry]) -> list[Entry]:
    known = {(entry.id, entry.at) for entry in library.entries(ours)}
    return [entry for entry in journal if (entry.id, entry.at) not in known]


def _merge_journal(library: Library, ours: Record, journal: Sequence[Entry]) -> None:
    """Slot in, by their time, the entries that we lack. They are history, not steps to undo."""
    theirs = [entry.as_history() for entry in missing_entries(library, ours, journal)]
    if not theirs:
        return
    theirs.reverse()
    merged: list[Entry] = []
    moved: dict[int, int] = {}
    for entry in reversed(list(library.entries(ours))):
        while theirs and theirs[-1].at < entry.at:
            merged.append(theirs.pop())
        moved[entry.n] = len(merged)
        merged.append(entry)
    merged += reversed(theirs)
    pointers = (ours.undo, ours.redo, ours.scenes)
    undo, redo, scenes = (tuple(moved[n] for n in each if n in moved) for each in pointers)
    record = replace(ours, first=0, entries=len(merged), undo=undo, redo=redo, scenes=scenes)
    entries = [entry.renumbered(n, moved) for n, entry in enumerate(merged)]
    library.save(record, entries, drop=library.page_keys(ours.id))


def keep_beside(library: Library, saved: Saved) -> str:
    """Keep a backup's record as a separate copy. Returns its name."""
    theirs, journal = saved
    copy = library.renamed(theirs.state, " (from backup)")
    # Restoring the same file twice should not leave two copies.
    if all(each.state != copy for each in library.records(theirs.kind)):
        library.add_copy(replace(theirs, state=copy), journal)
    return copy.title


def _restore_one(library: Library, saved: Saved) -> None:
    theirs, journal = saved
    ours, stands = counterpart(library, theirs), standing(library, theirs)
    if ours is None and _free_id(library, theirs.id):
        library.save(replace(theirs, writer=ancestry.new_writer(library.dice)), journal)
    elif ours is None or stands == "diverged":
        keep_beside(library, saved)
    else:
        _merge_journal(library, ours, journal)
        ours = library.need(ours.id)
        if stands == "newer":
            update(library, ours, theirs, "Updated from a backup.")
        elif ours.deleted and not theirs.deleted:
            library.commit(ours, replace(ours, deleted=False), Entry("Brought back by a backup."))


def back_up(library: Library) -> Backup:
    store = library.store
    saved = (Saved(each, tuple(library.entries(each))[::-1]) for each in library.records())
    found, other = tuple(saved), [*store.names("setting:"), *store.names("draft:")]
    for key in sorted(library.newer):
        other += [key, *library.page_keys(key.removeprefix("record:"))]
    return Backup(found, {k: store.get(k) or "" for k in other + library.aside(recheck=True)})


def restore(library: Library, backup: Backup) -> None:
    for saved in backup.saved:
        _restore_one(library, saved)
    store = library.store
    here = {key.removeprefix("record:") for key in store.names("record:")}
    for key, text in backup.other.items():
        strays_into_ours = key.startswith("journal:") and key.split(":")[1] in here
        if store.get(key) is None and not strays_into_ours:
            store.write(key, {key: text})
    library.aside(recheck=True)
