"""What every screen about one character, or one table, starts with."""

import htpy as h

from highestdie.core.state import Character
from highestdie.ui import deleted
from highestdie.ui import widgets as w
from highestdie.ui.games import SCREENS
from highestdie.ui.html import box, cached
from highestdie.ui.route import href
from highestdie.ui.screens import Page, banner
from highestdie.ui.seats import Seat


def sheet_page(seat: Seat, tab: str, *body: h.Node) -> Page:
    character = seat.holding(Character)
    line = " · ".join(filter(None, (character.summary, character.pronouns)))
    places = (("sheet", "Play"), ("journal", "Journal"), ("edit", "Edit"), ("share", "Share"))
    tabs = tuple((label, href(place, seat.key), place == tab) for place, label in places)
    top = _top(seat.game.id, character.title, line, tabs)
    inside = (top, back_to_table(seat), deleted.notice(seat.record), body)
    content = box(".stack", inside, data_testid="sheet" if tab == "sheet" else None)
    return Page(
        character.title,
        content,
        seat.game.id,
        "table" if seat.member else "sheet",
        seat.record,
        seat.key,
    )


def table_page(seat: Seat, tab: str, *body: h.Node) -> Page:
    key, title = seat.key, seat.state.title
    tabs = (
        ("Play", href("table", key), tab == ""),
        ("Seat", href("table", key, "seat"), tab == "seat"),
        ("Journal", href("journal", key), tab == "journal"),
        ("Setup", href("table", key, "setup"), tab in ("setup", "boundaries")),
    )
    content = (_top(seat.game.id, title, seat.game.title, tabs), deleted.notice(seat.record), body)
    return Page(title, content, seat.game.id, "table", seat.record, key)


def back_to_table(seat: Seat) -> h.Node:
    to = href("table", seat.record.id)
    return seat.member is not None and w.link("Back to the table", to, "crown", "plain back")


@cached
def _top(game_id: str, name: str, line: str, tabs: tuple[tuple[str, str, bool], ...]) -> h.Node:
    links = (
        h.a(href=to, aria_current=here and "page", data_testid=label == "Share" and "share")[label]
        for label, to, here in tabs
    )
    return banner(SCREENS[game_id], name, line), h.nav(".tabs", aria_label="Sections")[links]
