"""What every screen about one character starts with."""

from collections.abc import Iterable

import htpy as h
from markupsafe import Markup

from highestdie.core.state import Character
from highestdie.ui import deleted
from highestdie.ui.games import SCREENS
from highestdie.ui.html import cached, render
from highestdie.ui.route import href
from highestdie.ui.screens import Page, banner
from highestdie.ui.seats import Seat


def sheet_page(seat: Seat, tab: str, *body: h.Node) -> Page:
    character = seat.holding(Character)
    line = " · ".join(filter(None, (character.summary, character.pronouns)))
    top = _top(seat.game.id, seat.key, character.title, line, tab)
    inside = Markup(render((top, deleted.notice(seat.record), body)))
    content = h.div(".stack", data_testid="sheet" if tab == "sheet" else None)[inside]
    return Page(character.title, content, seat.game.id, "sheet", seat.record, seat.key)


@cached
def _top(game_id: str, key: str, name: str, line: str, tab: str) -> h.Node:
    places = (("sheet", "Play"), ("journal", "Journal"), ("edit", "Edit"), ("share", "Share"))
    return banner(SCREENS[game_id], name, line), tabs(places, key, tab)


def tabs(places: Iterable[tuple[str, str]], key: str, current: str) -> h.Node:
    return h.nav(".tabs", aria_label="Sections")[
        (
            h.a(
                href=href(place, key),
                aria_current="page" if place == current else None,
                data_testid="share" if place == "share" else None,
            )[label]
            for place, label in places
        )
    ]
