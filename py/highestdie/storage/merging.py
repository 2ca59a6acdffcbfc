"""Taking another copy into the library, without destroying anything that is here."""

from dataclasses import replace

from highestdie.core import Dice, Entry, Table
from highestdie.core.collecting import collect
from highestdie.core.lineage import Rival
from highestdie.core.merging import Copy, merge
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Record
from highestdie.games import GAMES
from highestdie.storage import steps
from highestdie.storage.library import Library


def counterpart(library: Library, theirs: Parcel | Record) -> Record | None:
    """Our copy of the same thing."""
    ours = library.record(theirs.id)
    return ours if ours and (ours.kind, ours.game) == (theirs.kind, theirs.game) else None


def is_free(library: Library, record_id: str) -> bool:
    return library.store.get(f"record:{record_id}") is None


def keep(library: Library, parcel: Parcel) -> Record:
    """Store a parcel as a record of its own. If its id is taken, it gets another."""
    free = is_free(library, parcel.id)
    record = library.blank(parcel.kind, parcel.game, parcel.state, parcel.id * free)
    if free:
        record = replace(record, lineage=parcel.lineage.taken_up(library.dice))
    return library.add(record, "Arrived by link.")


def merged(ours: Record, theirs: Parcel | Record, dice: Dice) -> Record:
    """Our record with their changes, not yet stored."""
    game, state = GAMES[ours.game], ours.state
    if isinstance(state, Table) and isinstance(theirs.state, Table):
        # Who is seated is a unit of the table's own, and is merged below.
        seats = {each.id: each.away for each in state.party}
        for member in theirs.state.party:
            state = collect(game, state, replace(member, away=True), dice)
        party = (replace(each, away=seats.get(each.id, True)) for each in state.party)
        state = replace(state, party=tuple(party))
    after = merge(game, Copy(state, ours.lineage), Copy(theirs.state, theirs.lineage))
    return replace(ours, state=after.state, lineage=after.lineage)


def _rivals(record: Record) -> list[Rival]:
    party = record.state.party if isinstance(record.state, Table) else ()
    return [*record.lineage.rivals, *(each for member in party for each in member.lineage.rivals)]


def take(library: Library, ours: Record, after: Record, told: str, *, private: bool = True) -> bool:
    """Store a merge as one step. Returns whether it changed anything that shows."""
    asked = [[(each.unit, each.value) for each in _rivals(record)] for record in (ours, after)]
    if news := bool(steps.made(ours, after)) or asked[0] != asked[1]:
        library.commit(ours, after, Entry(told, sent_by_another=True, private=private))
    elif after != ours:
        library.save(after)
    return news


def make_final(library: Library, record: Record) -> None:
    """No merge so far can be undone. What arrives live would only arrive again."""
    entries = (library.entry(record.id, n) for n in record.undo)
    undo = tuple(each.n for each in entries if each and not each.sent_by_another)
    library.save(replace(record, undo=undo))
