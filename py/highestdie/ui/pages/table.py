"""The GM's tables."""

import htpy as h

from highestdie.core.table import Table
from highestdie.formats.records import Record
from highestdie.games import find_game
from highestdie.ui import deleted, seats
from highestdie.ui import widgets as w
from highestdie.ui.forms import Form
from highestdie.ui.games import SCREENS
from highestdie.ui.html import box
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.screens import Page, game_card, heading
from highestdie.ui.session import Session
from highestdie.ui.sheets import table_page
from highestdie.ui.table import seating, setup


def page(session: Session) -> Page:
    if not session.route.part(1):
        return _index(session)
    seat = seats.find(session, session.route.part(1))
    seat.holding(Table)
    tab = session.route.part(2)
    views = {"seat": seating.view, "setup": setup.view, "boundaries": setup.passing}
    view = views.get(tab, SCREENS[seat.game.id].table)
    return table_page(seat, tab if tab in views else "", view(Form(session, seat)))


@intent
def start(session: Session, game_id: str, solo: bool) -> None:
    game, library = find_game(game_id), session.library
    number = len(library.records("table")) + 1
    lists = dict(seats.own_lists(session, game).own)
    table = Table(f"Table {number}", seats.last_rules(session, game), lists=lists, solo=solo)
    record = library.add(library.blank("table", game_id, table), "The table is set.")
    if solo and (begin := SCREENS[game_id].begin_solo):
        begin(session, record.id)
    session.ask("persist")
    session.go(href("table", record.id, "" if solo else "seat"))


def _row(record: Record) -> h.Node:
    table = seats.of(record).holding(Table)
    who = "solo" if table.solo else f"{len(table.party)} seated"
    line = f"{SCREENS[record.game].game.title}, {who}"
    return h.li(".person", data_game=record.game)[
        w.portrait(table.title, line, href("table", record.id)),
        w.button(f"Delete {table.title}", tap(deleted.delete, record.id), "trash-2", "bare"),
    ]


def _index(session: Session) -> Page:
    records = session.library.records("table")
    rows = [_row(each) for each in records if not each.deleted]
    starts = [
        game_card(
            each,
            w.button(
                "Run a table",
                {**tap(start, key, False), "aria-label": f"Run a table: {each.game.title}"},
                "plus",
                "primary",
            ),
            each.begin_solo is not None
            and w.button("Play solo", tap(start, key, True), "user-round"),
        )
        for key, each in SCREENS.items()
    ]
    body = (
        heading("The GM's table", "Seat a party, keep its opponents, and hold the story."),
        deleted.just_deleted(session),
        h.ul(".stack")[rows] if rows else None,
        box(".columns", starts),
        deleted.view(records),
    )
    return Page("Tables", body, place="table")
