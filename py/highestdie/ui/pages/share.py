"""Sharing a character."""

from itertools import dropwhile

import htpy as h

from highestdie.core.state import Character
from highestdie.formats.backups import write_shared
from highestdie.formats.parcels import Parcel
from highestdie.ui import saving, seats, sharing
from highestdie.ui import widgets as w
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.screens import Page
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session
from highestdie.ui.sheets import sheet_page


def _parcel(session: Session) -> Parcel:
    seat = seats.find(session, session.route.part(1))
    seat.holding(Character)
    return seat.parcel(with_notes=session.route.params.get("notes") == "1")


def page(session: Session) -> Page:
    seat, parcel = seats.find(session, session.route.part(1)), _parcel(session)
    # A character being handed out at a table has to open here, where there may be no internet.
    take_home = session.route.params.get("home", "0" if seat.member else "1") == "1"
    about = w.card(
        "The link is the character",
        w.hint(
            "It holds the whole sheet and its house rules as they are now, but not the journal. "
            "It won't follow later changes, so any link that you post is also a backup."
        ),
        w.toggle("Include my private notes", "notes", parcel.with_notes),
        bool(session.public_address) and w.toggle("A link to take home", "home", take_home),
    )
    offer = w.card(
        "",
        sharing.offer(
            session, parcel, parcel.state.title, tap(save_file), session.public_address * take_home
        ),
    )
    return sheet_page(seat, "share", w.columns((offer, _next(seat)), about))


def _next(seat: Seat) -> h.Node:
    """At a table, the GM hands characters over one after another."""
    later = list(dropwhile(lambda each: each.key != seat.key, seats.party(seat)))[1:]
    return [
        w.link(f"Next: {each.state.title}", href("share", each.key), "chevron-right")
        for each in later[:1]
    ]


@intent
def save_file(session: Session) -> None:
    parcel = _parcel(session)
    saving.download(session, parcel.state.title, "json", write_shared(parcel))
