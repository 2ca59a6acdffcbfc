"""A character's sheet, which is the play screen."""

import htpy as h
from markupsafe import Markup

from highestdie.core.state import Character
from highestdie.core.table import Table
from highestdie.formats.posts import sheet_post
from highestdie.ui import posting, roller, saving, seats
from highestdie.ui import widgets as w
from highestdie.ui.asking import Asked
from highestdie.ui.forms import Form
from highestdie.ui.games import SCREENS
from highestdie.ui.html import box, outcome, render
from highestdie.ui.intents import intent, tap
from highestdie.ui.screens import Page
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session
from highestdie.ui.sheets import sheet_page


def arrived(session: Session) -> None:
    seat = seats.find(session, session.route.part(1))
    if seat.record.kind == "character" and not seat.unsaved and not seat.record.deleted:
        seats.activate(session, seat)
    elif seat.member and seats.of(seat.record).holding(Table).solo:
        session.set_setting("sheet", seat.key)


def page(session: Session) -> Page:
    seat = seats.find(session, session.route.part(1))
    reminder = saving.reminder(session, [seat.record])
    if not SCREENS[seat.game.id].sheet_move(seat.holding(Character)):
        return sheet_page(seat, "sheet", w.columns(*_columns(session, seat, reminder)))

    def around() -> tuple[Asked, h.Node, h.Node, h.Node, h.Node]:
        asked = roller.on_screen(session)
        rolling = (roller.choices(session, asked), roller.extras(session, asked))
        first, second = (Markup(render(each)) for each in _columns(session, seat, reminder))
        return (
            asked,
            first,
            box("#choices.stack", rolling),
            second,
            roller.dock(session, asked.roll),
        )

    asked, first, rolling, second, dock = session.steady((seat.record.state, reminder), around)
    body = w.columns((first, outcome(roller.result(session, asked)), rolling), second)
    return sheet_page(seat, "sheet", body, dock)


def _columns(session: Session, seat: Seat, reminder: h.Node) -> tuple[h.Node, h.Node]:
    history, form = seat.holding(Character).shared_history, Form(session, seat)
    first, second = SCREENS[seat.game.id].sheet(form)
    notes = w.card(
        "",
        w.facts((("History", history),)) if history else None,
        form.text("Private notes", "notes", 3),
        reminder,
        posting.copier(session, "Copy the sheet", tap(copy_sheet, seat.key)),
    )
    return first, (second, notes)


@intent
def copy_sheet(session: Session, key: str) -> None:
    seat = seats.find(session, key)
    session.ask("copy", sheet_post(seat.game, seat.holding(Character), posting.style(session)))
