"""A player's end: their sheet and rolls go out until the table has them, and the GM's come in."""

from dataclasses import replace
from itertools import takewhile

from highestdie.core import Audience, Entry, EntryKind
from highestdie.core.calls import Call
from highestdie.core.merging import Copy, merge
from highestdie.core.schema import MOST_LINE
from highestdie.core.state import id_tag
from highestdie.exchange import messages
from highestdie.exchange.live.rooms import MOST_CHARACTERS, OVERRULED, WHISPER, Room, Rooms
from highestdie.exchange.live.settling import owner_wins
from highestdie.exchange.live.shouts import unlanded
from highestdie.exchange.news import news
from highestdie.formats.letters import (
    MOST_TOLD,
    Letter,
    Message,
    Shout,
    Standing,
    Told,
    View,
    fits,
)
from highestdie.formats.parcels import Answer
from highestdie.formats.records import Kind, Record
from highestdie.games import GAMES
from highestdie.storage import merging
from highestdie.storage.library import Library


def _own(library: Library, room: Room) -> list[Record]:
    found = filter(None, map(library.record, room.characters[-2:]))
    return [each for each in found if (each.kind, each.game) == (Kind.CHARACTER, room.game)]


def seated(room: Room, record: Record) -> Room:
    """From here on, this character's rolls are the table's."""
    others = [each for each in room.characters if each != record.id]
    characters = (*others, record.id)[-MOST_CHARACTERS:]
    same = characters == room.characters
    return room if same else replace(room, characters=characters, since=record.entries)


def _told(entry: Entry) -> Told | None:
    """A player's own notes and bookkeeping stay on their phone."""
    if entry.struck or entry.sent_by_another:
        return None
    if entry.result and entry.move:
        rolled = entry.move, entry.result.faces, entry.choices, "" if entry.call else entry.id
        return Told(entry.n, Answer(*rolled, entry.call, entry.typed, entry.marks))
    chosen = entry.kind in (EntryKind.CHOICE, EntryKind.PROMPT) and not entry.private
    if chosen or {WHISPER, OVERRULED} & {*entry.marks}:
        return Told(entry.n, text=entry.text[:MOST_LINE], private=entry.private)
    return None


def waiting(library: Library, room: Room, view: View | None) -> list[Told]:
    """What the table has yet to take, the oldest first."""
    records = _own(library, room)
    if not records:
        return []
    faces = view.party if view else ()
    taken = [f.taken for f in faces if (f.id, f.key) == (records[-1].id, room.public)]
    first = max((room.since, *taken))
    later = takewhile(lambda each: each.n >= first, library.entries(records[-1]))
    return [*filter(None, map(_told, later))][::-1]


def shout(library: Library, room: Room, view: View | None) -> dict[str, Message]:
    if not _own(library, room) or room.standing is Standing.REMOVED:
        return {}
    rolls = [each for each in waiting(library, room, view) if each.answer]
    return {"": Message(shout=Shout(room.card, tuple(rolls[-3:])))}


def outbox(library: Library, room: Room, view: View | None) -> dict[str, Message]:
    if not (shouted := shout(library, room, view)):
        return {}
    records, told = _own(library, room), waiting(library, room, view)
    sheets = tuple(
        messages.sheet(GAMES[room.game], r.id, Copy(r.state, r.lineage), Audience.GM, by_gm=False)
        for r in records
    )
    letter = Letter(room.key, room.standing, sheets, tuple(told[:MOST_TOLD]))
    while len(letter.told) > 1 and not fits(Message(letter=letter)):
        letter = replace(letter, told=letter.told[:-1])
    return {**shouted, room.gm: Message(letter=letter)}


def take(library: Library, rooms: Rooms, room: Room, serial: int, letter: Letter) -> str:
    """Merge the GM's copies, and say what changed."""
    if serial <= room.heard:
        return ""
    rooms.put(replace(room, heard=serial, key=letter.key or room.key, standing=letter.standing))
    game, said = GAMES[room.game], []
    theirs = {each.id: Copy(each.state, each.lineage) for each in letter.sheets}
    for record in (each for each in _own(library, room) if each.id in theirs):
        merged = merge(game, Copy(record.state, record.lineage), theirs[record.id])
        after, overruled = owner_wins(game, merged, owner_is_here=True)
        changes = "; ".join(news(game, record.state, after.state))
        told = f"From the GM: {changes or 'your sheet is updated'}."[:MOST_LINE]
        changed = replace(record, state=after.state, lineage=after.lineage)
        if merging.take(library, record, changed, told):
            merging.make_final(library, library.need(record.id))
            said += [told] * bool(changes)
        if overruled:
            now = library.need(record.id)
            library.commit(now, now, Entry(overruled, marks=(OVERRULED,)))
            said.append(overruled)
    return " ".join(said)


def open_call(library: Library, room: Room, view: View) -> Call | None:
    """The latest call that waits for this phone."""
    for record in _own(library, room)[-1:]:
        for call in reversed(view.calls):
            if id_tag(record.id) in call.who and not any(
                each.answer and each.answer.call == call.key
                for each in waiting(library, room, view)
            ):
                return call
    return None


def feed(room: Room, view: View, shouts: dict[str, Shout]) -> list[Entry]:
    """The table's feed, under the rolls that have not reached the GM's phone yet."""
    return [*unlanded(room.game, view.party, shouts, view.feed), *view.feed]
