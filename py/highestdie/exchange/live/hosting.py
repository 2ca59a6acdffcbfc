"""The GM's end: what the table says to everyone and to each, and what it takes from whom."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from highestdie.core import Audience, Character, Entry, RuleError, Table, episodes, merging
from highestdie.core.items import find, key_of
from highestdie.core.merging import Copy
from highestdie.core.state import id_tag
from highestdie.exchange import messages
from highestdie.exchange.landing import Landing
from highestdie.exchange.live.rooms import MOST_CHARACTERS, MOST_GUESTS, WHISPER, Guest, Room, Rooms
from highestdie.exchange.live.settling import owner_wins
from highestdie.exchange.privacy import seen_by
from highestdie.formats.letters import MOST_FEED, Face, Letter, Message, Standing, View, fits
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Kind, Record
from highestdie.formats.stories import recap_line
from highestdie.games import GAMES
from highestdie.storage.library import Library


def faces(room: Room, table: Table) -> Iterator[Face]:
    for member in table.seated:
        guest = room.player_of(member.id) or Guest("")
        playing = guest.characters[-1:] == (member.id,)
        name, status = member.character.title, member.character.status[:300]
        yield Face(member.id, name, status, guest.key * playing, guest.taken * playing)


def _view(library: Library, room: Room, record: Record, table: Table) -> View:
    game, seen = GAMES[room.game], seen_by(Audience.TABLE, replace(table, party=()))
    calls = [
        replace(asked, who=tuple(id_tag(each.id) for each in awaited))
        for call in table.calls[-5:]
        if (awaited := table.awaited(call))
        and (asked := messages.from_the_gm(game, room.table, table, call, ()).call)
    ]
    latest = islice(library.entries(record), 600 if table.resting else 3 * MOST_FEED)
    public = (each for each in latest if each.audience is Audience.PUBLIC)
    feed = tuple(islice(public, MOST_FEED))
    moments = episodes.recap((*feed, *public)).moments[-12:] if table.resting else ()
    return View(
        Table(seen.name, game.known_rules(seen.rules), boundaries=seen.boundaries),
        tuple(faces(room, table)),
        tuple(f"{e.name}: {find(table.opponents, e.key).status}" for e in seen.opponents),
        seen.episode,
        tuple(recap_line(each)[:300] for each in moments),
        tuple(calls),
        seen_by(Audience.TABLE, feed),
        room.card,
        closed=not room.on,
    )


def outbox(library: Library, room: Room) -> dict[str, Message]:
    """By the key of whom it is for. No key is everyone."""
    record = library.record(room.table)
    if not record or record.deleted or not isinstance(table := record.state, Table):
        return {"": Message(view=View(closed=True))}
    view = _view(library, room, record, table)
    while view.feed and not fits(Message(view=view)):
        view = replace(view, feed=view.feed[:-1])
    out = {"": Message(view=view)}
    for guest in room.guests:
        sheets = tuple(
            messages.sheet(
                GAMES[room.game], m.id, Copy(m.character, m.lineage), Audience.GM, by_gm=True
            )
            for m in filter(None, map(table.member, guest.characters[-2:]))
        )
        key = room.key * (guest.standing is not Standing.REMOVED)
        out[guest.key] = Message(letter=Letter(key, guest.standing, sheets))
    return out


def _admitted(room: Room, table: Table, guest: Guest, sheet: Parcel) -> Guest:
    """Someone new is theirs. Someone seated is theirs only if they know the character's secret."""
    if sheet.id in guest.characters:
        return guest
    if len(guest.characters) == MOST_CHARACTERS:
        raise RuleError("One phone has brought too many characters.")
    if member := table.member(sheet.id):
        secret = member.character.secret
        if room.player_of(sheet.id) or not secret or secret != getattr(sheet.state, "secret", ""):
            return replace(guest, standing=Standing.ASKING, asks=sheet.id)
    return Guest(guest.key, Standing.SEATED, (*guest.characters, sheet.id))


def allow(room: Room, key: str) -> Room:
    """Give a phone the character that it asked for, and take them from any other."""
    guest = room.guest(key)
    if not guest or not guest.asks:
        return room
    if before := room.player_of(guest.asks):
        room = room.with_guest(Guest(before.key, Standing.REMOVED))
    characters = (*guest.characters, guest.asks)[-MOST_CHARACTERS:]
    return room.with_guest(Guest(key, Standing.SEATED, characters))


def remove(room: Room, key: str) -> Room:
    """With no key, the table is given a new one, which only those who stay are sent."""
    return replace(room.with_guest(Guest(key, Standing.REMOVED)), key="")


def take(library: Library, rooms: Rooms, room: Room, sender: str, letter: Letter) -> Iterator[str]:
    """Land a player's letter a little at a time, with what to tell the GM."""
    guest = room.guest(sender)
    if guest is None and letter.key == room.key and len(room.guests) < MOST_GUESTS:
        guest = Guest(sender)
    if not guest or guest.standing is Standing.REMOVED or not letter.sheets or not room.on:
        return
    landing = Landing(library, room.table)
    sheets = [
        Parcel(Kind.CHARACTER, room.game, each.id, each.state, each.lineage)
        for each in letter.sheets
        if each.id != room.table
    ]
    for sheet in sheets:
        guest = _admitted(room, landing.table, guest, sheet)
    rooms.put(room.with_guest(guest))
    if not sheets or any(each.id not in guest.characters for each in sheets):
        return
    current = sheets[-1]
    fresh = [e for e in letter.told if e.n >= guest.taken and current.id == guest.characters[-1]]
    for each in sheets[:-1]:
        landing.take_in(each)
    for told in fresh:
        if told.answer:
            landing.take_in(replace(current, answer=told.answer))
        elif (mark := key_of(f"{sender}{current.id}") + str(told.n)) not in landing.known:
            entry = Entry(
                told.text,
                who=current.state.title,
                id=mark,
                marks=(WHISPER,) * told.private,
                private=told.private,
                sent_by_another=True,
            )
            library.commit(landing.record, landing.record, entry)
            landing.told += [f"{entry.who} has a private word for you."] * told.private
        if told is not fresh[-1]:
            yield ""
            landing.known |= library.entry_ids(landing.record)
    landing.take_in(current)
    for each in sheets:
        _settle(landing, each.id)
    if fresh and (now := rooms.get(room.table)) and (guest := now.guest(sender)):
        rooms.put(now.with_guest(replace(guest, taken=max(guest.taken, fresh[-1].n + 1))))
    yield " ".join((*landing.told[-3:], *landing.problems[:1]))


def _settle(landing: Landing, member_id: str) -> None:
    member = landing.table.member(member_id)
    if member and merging.questions(member.lineage):
        copy = Copy(member.character, member.lineage)
        after, told = owner_wins(landing.game, copy, owner_is_here=False)
        if isinstance(after.state, Character):
            table = landing.table.seating(
                replace(member, character=after.state, lineage=after.lineage)
            )
            entry = Entry(told, who=after.state.title, sent_by_another=True)
            landing.library.commit(landing.record, replace(landing.record, state=table), entry)
            landing.told.append(told)
