"""This tab's live tables, and how each is doing in plain words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from highestdie.core import Character, Entry, Table
from highestdie.core.state import id_tag
from highestdie.exchange.live import hosting, playing
from highestdie.exchange.live.rooms import Room, Rooms, room_for
from highestdie.exchange.live.shouts import unlanded
from highestdie.exchange.live.switchboard import Link
from highestdie.formats.letters import Card, Shout, Standing, View
from highestdie.formats.parcels import Parcel, Ticket
from highestdie.formats.records import Kind
from highestdie.ui.state.seats import Seat
from highestdie.ui.state.session import Session


def rooms(session: Session) -> Rooms:
    """A shared screen holds its own, so that it stores nothing and speaks for nobody."""
    return session.held(Rooms) or Rooms(session.library.store)


def room_of(session: Session, seat: Seat | None) -> Room | None:
    key = seat.key.record if seat else ""
    here = rooms(session).all()
    return next((r for r in here if key in ((r.table,) if r.hosting else r.characters[-1:])), None)


def ticket_for(session: Session, seat: Seat) -> Ticket | None:
    room = room_of(session, seat)
    return room.ticket(session.relays) if room and room.hosting and room.on and room.key else None


def carries(session: Session, seat: Seat) -> bool:
    """Whether this character's phone and the GM's keep each other up to date."""
    room = room_of(session, seat)
    if not room or status(session, room).state == "off":
        return False
    return not room.hosting or bool(room.player_of(seat.key.member))


def view_of(session: Session, room: Room) -> View | None:
    return rooms(session).view(room)[1]


def _shouts(session: Session, room: Room) -> dict[str, Shout]:
    return session.switchboard.shouts.get(room.table, {}) if session.switchboard else {}


def feed(session: Session, room: Room) -> list[Entry]:
    view = view_of(session, room)
    return playing.feed(room, view, _shouts(session, room)) if view else []


def arriving(session: Session, seat: Seat, journal: Iterable[Entry]) -> list[Entry]:
    """Players' rolls that the GM's phone has heard, and that its journal lacks as yet."""
    room = room_of(session, seat)
    if not room or not room.hosting:
        return []
    party = hosting.faces(room, seat.holding(Table))
    return unlanded(room.game, party, _shouts(session, room), journal)


def join(session: Session, game_id: str, ticket: Ticket) -> None:
    """Nothing connects before this. A second scan keeps the seat, and takes the new key."""
    here, room = rooms(session), room_for(ticket, game_id, session.relays)
    known = here.get(room.table)
    if known and known.hosting:
        return
    if known and known.gm == room.gm and known.standing is not Standing.REMOVED:
        room = replace(known, key=room.key, relays=room.relays)
    else:
        here.keep_view(room, "")
    here.enter(room)
    session.set_setting("joining", room.table)


def take_seat(session: Session, seat: Seat) -> None:
    """The first sheet to open after an invitation is the one who plays. So is a replacement."""
    character, here = seat.holding(Character), rooms(session)
    for room in here.all():
        invited = session.setting("joining") == room.table and character.table == id_tag(room.table)
        heir = (character.replaces,) == room.characters[-1:]
        if (invited or heir) and not room.hosting and room.game == seat.game.id:
            here.put(playing.seated(room, session.library.need(seat.key)))
            session.set_setting("joining", "")


def show_card(session: Session, name: str) -> None:
    """Raise a safety card on every screen. With no name, put it down."""
    here = rooms(session)
    for room in here.all():
        if room.card.name != name:
            here.put(replace(room, card=Card(room.card.count + 1, name)))


def call_for_me(session: Session, room: Room) -> Parcel | None:
    view = view_of(session, room)
    call = view and not view.closed and playing.open_call(session.library, room, view)
    if not view or not call:
        return None
    return Parcel(Kind.PLAY, room.game, room.table, view.table, by_gm=True, call=call)


def receive(
    session: Session, table_id: str, sender: str, private: bool, text: str
) -> Iterator[str]:
    """A call that is on screen follows the GM's changes to it."""
    if board := session.switchboard:
        yield from board.receive(rooms(session), table_id, sender, private, text)
    held, room = session.held(Parcel), rooms(session).get(table_id)
    now = call_for_me(session, room) if room and held and held.call else None
    if held and held.call and now and now.call and now.call.key == held.call.key:
        session.hold(replace(held, call=now.call))
        yield ""


class Status(NamedTuple):
    state: str
    """What the page says to outside checks: off, connecting or on."""
    words: str


def status(session: Session, room: Room) -> Status:
    board, view = session.switchboard, view_of(session, room)
    link = board.links.get(room.table, Link()) if board else Link()
    if room.standing is Standing.REMOVED:
        return Status("off", "The GM has taken this phone off the live table.")
    if not room.on or (view and view.closed):
        return Status("off", "Live is off. Codes and posts still work.")
    if not link.connected:
        return Status("connecting", "Connecting. What you do is kept, and goes out when it can.")
    words = f"Live at {view.table.title}" if view else "Live. Waiting to hear from the GM's phone."
    if trouble := (board and board.troubles.get(room.table)) or link.refusal:
        words = trouble
    elif room.hosting:
        count = sum(each.standing is Standing.SEATED for each in room.guests)
        words = f"Live. {count} {'phone has' if count == 1 else 'phones have'} joined."
    elif room.standing is Standing.ASKING:
        words = "Live. The GM has to let this phone in."
    elif count := len(playing.waiting(session.library, room, view)):
        words = (
            f"Live. {count} {'update is' if count == 1 else 'updates are'} on the way to the GM."
        )
    return Status("on", words)


def state(session: Session) -> str:
    states = {status(session, each).state for each in rooms(session).all()}
    return next((each for each in ("connecting", "on") if each in states), "off")
