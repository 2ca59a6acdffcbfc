"""A character's sheet, which is the play screen."""

from highestdie.core.state import Character
from highestdie.core.table import Table
from highestdie.formats.posts import sheet_post
from highestdie.ui import posting, roller, saving, seats
from highestdie.ui import widgets as w
from highestdie.ui.forms import Form
from highestdie.ui.games import SCREENS
from highestdie.ui.html import box, outcome
from highestdie.ui.intents import intent, tap
from highestdie.ui.screens import Page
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
    history = seat.holding(Character).shared_history
    form = Form(session, seat)
    first, second = SCREENS[seat.game.id].sheet(form)
    notes = w.card(
        "",
        w.facts((("History", history),)) if history else None,
        form.text("Private notes", "notes", 3),
        saving.reminder(session, [seat.record]),
        posting.copier(session, "Copy the sheet", tap(copy_sheet, seat.key)),
    )
    if not SCREENS[seat.game.id].sheet_move(seat.state):
        return sheet_page(seat, "sheet", w.columns(first, (second, notes)))
    asked = roller.on_screen(session)
    result = outcome(roller.result(session, asked))
    rolling = box("#choices.stack", roller.choices(session, asked), roller.extras(session, asked))
    body = w.columns((first, result, rolling), (second, notes))
    return sheet_page(seat, "sheet", body, roller.dock(session, asked.roll))


@intent
def copy_sheet(session: Session, key: str) -> None:
    seat = seats.find(session, key)
    session.ask("copy", sheet_post(seat.game, seat.holding(Character), posting.style(session)))
