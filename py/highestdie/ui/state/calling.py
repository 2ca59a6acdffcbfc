"""A GM's message on a player's phone: whose it is, what it changes, and the roll that it asks
for.
"""

from contextlib import suppress
from typing import NamedTuple

from highestdie.core import Character, Game, RuleError, Table
from highestdie.core.calls import Call
from highestdie.core.merging import Copy, merge
from highestdie.core.schema import MOST_LINE
from highestdie.core.state import id_tag
from highestdie.exchange import messages
from highestdie.exchange.news import news
from highestdie.exchange.patches import their_copy
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Kind
from highestdie.storage.merging import take
from highestdie.ui.state import asking, seats
from highestdie.ui.state.asking import Asked, Roller
from highestdie.ui.state.seats import Seat
from highestdie.ui.state.session import Session


class Update(NamedTuple):
    seat: Seat
    after: Copy


def _own(session: Session, game_id: str) -> list[Seat]:
    here = session.library.records(Kind.CHARACTER)
    return [seats.of(each) for each in here if each.game == game_id and not each.deleted]


def updates(session: Session, parcel: Parcel) -> list[Update]:
    """What the message would make of each character on this phone that it names."""
    found = []
    for patch in parcel.party:
        record = session.library.record(patch.id)
        if (
            record
            and not record.deleted
            and (record.kind, record.game) == (Kind.CHARACTER, parcel.game)
        ):
            seat, ours = seats.of(record), Copy(record.state, record.lineage)
            found.append(Update(seat, merge(seat.game, ours, their_copy(seat.game, ours, patch))))
    return found


def take_updates(session: Session, parcel: Parcel) -> None:
    for seat, after in updates(session, parcel):
        record = seats.record_of(session, seat.key)
        told = f"From the GM: {'; '.join(news(seat.game, seat.state, after.state))}."
        take(session.library, record, seats.with_copy(record, seat, after), told[:MOST_LINE])
    if isinstance(parcel.state, Table):
        remember_carrier(session, parcel.game, parcel.state)


def remember_carrier(session: Session, game_id: str, table: Table) -> None:
    session.set_setting(f"by-post:{game_id}", str(int(table.by_post)))


def by_post(session: Session, game: Game) -> bool:
    """How this phone's last table of a game plays."""
    return session.setting(f"by-post:{game.id}") == "1" or (
        game.by_post and not session.setting(f"by-post:{game.id}")
    )


def candidates(session: Session, parcel: Parcel, call: Call) -> list[Seat]:
    """Those who are called, or else those of that table, or else anyone who could answer."""
    own = [each for each in _own(session, parcel.game) if each.holding(Character).in_play]
    called = [each for each in own if id_tag(each.key) in call.who]
    theirs = [each for each in own if each.holding(Character).table == id_tag(parcel.id)]
    playing = session.setting(f"active:{parcel.game}")
    return sorted(called or theirs or own, key=lambda each: each.key != playing)


def asked_by(session: Session, parcel: Parcel, call: Call) -> Asked:
    """The roll that a call asks of this phone, with the GM's changes to the sheet counted in."""
    params, offered = session.route.params, candidates(session, parcel, call)
    if not offered:
        raise RuleError("This phone has no character for that game.")
    who = params.get("as") or (held.key if (held := session.held(Roller)) else "")
    seat = next((each for each in offered if each.key == who), offered[0])
    with suppress(RuleError):
        merged = {each.seat.key: each.after.state for each in updates(session, parcel)}
        seat = seat._replace(state=merged.get(seat.key, seat.state))
    called = messages.called_choices(seat.game.known_rules(parcel.state.rules), call)
    if call.move not in seat.game.moves:
        seat.game.roll(call.move)
    return asking.ask_of(seat, call.move, {**called, **params, "dice": ""}, call)
