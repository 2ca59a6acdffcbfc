"""Sharing a character."""

from highestdie.core.state import Character
from highestdie.formats.backups import write_shared
from highestdie.formats.parcels import Parcel
from highestdie.ui import saving, seats, sharing
from highestdie.ui import widgets as w
from highestdie.ui.intents import intent, tap
from highestdie.ui.screens import Page
from highestdie.ui.session import Session
from highestdie.ui.sheets import sheet_page


def _parcel(session: Session) -> Parcel:
    seat = seats.find(session, session.route.part(1))
    seat.holding(Character)
    return seat.parcel(with_notes=session.route.params.get("notes") == "1")


def page(session: Session) -> Page:
    parcel = _parcel(session)
    about = w.card(
        "The link is the character",
        w.hint(
            "It holds the whole sheet and its house rules as they are now, but not the journal. "
            "It won't follow later changes, so any link that you post is also a backup."
        ),
        w.toggle("Include my private notes", "notes", parcel.with_notes),
    )
    offer = w.card("", sharing.offer(session, parcel, parcel.state.title, tap(save_file)))
    return sheet_page(seats.find(session, session.route.part(1)), "share", w.columns(offer, about))


@intent
def save_file(session: Session) -> None:
    parcel = _parcel(session)
    saving.download(session, parcel.state.title, "json", write_shared(parcel))
