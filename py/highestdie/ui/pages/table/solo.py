"""Playing alone. A whole beat happens here: ask, risk, consequence and note."""

import htpy as h

from highestdie.core import Table
from highestdie.ui.kit import Form, box, outcome, w
from highestdie.ui.pages.table import episode, feed, screen
from highestdie.ui.parts import roller
from highestdie.ui.parts.entries import note_form
from highestdie.ui.parts.screens import SCREENS, banner
from highestdie.ui.state import href


def view(form: Form) -> h.Node:
    (session, seat), table = form, form.seat.holding(Table)
    screens, scene = SCREENS[seat.game.id], screen.apart_from_party(form)
    parts, hero = screens.table(), seat.party[-1] if seat.party else None
    rolling = dock = None
    if hero and screens.sheet_move(hero.state) and not table.resting:
        asked = roller.on_screen(session)
        rolling = (
            outcome(roller.result(session, asked, quiet=True)),
            box("#choices.stack", roller.choices(session, asked)),
        )
        dock = roller.dock(session, asked.roll)
    story = w.card("The story so far", feed.lines(session, seat, 4), note_form(session, seat))
    more = box(
        ".folds",
        w.link("The whole story, and export", href("journal", seat.key), "scroll-text"),
        w.link("Setup", href("table", seat.key, "setup"), "settings"),
    )
    first = (episode.summary(scene), story, parts.solo and parts.solo(form), rolling)
    second = (
        screen.members(session, seat),
        parts.opponents(scene),
        episode.card(scene, True),
        more,
    )
    return (
        banner(screens, table.title, "Playing alone"),
        box("#at-scene", w.columns(first, second)),
        dock,
    )
