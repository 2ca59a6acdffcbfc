"""Making a character: it opens on a whole one, and every line can change."""

import htpy as h

from highestdie.ui import seats
from highestdie.ui import widgets as w
from highestdie.ui.forms import Form
from highestdie.ui.games import SCREENS, screens_for
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.screens import Page, banner, game_card, heading
from highestdie.ui.session import Session


def page(session: Session) -> Page:
    if not session.route.part(1):
        return _which_game()
    screens = screens_for(session.route.part(1))
    seat = seats.find(session, f"new-{screens.game.id}")
    dock = h.div(".dock.row.spread")[
        w.button("Another", tap(start_again, seat.key), "dices"),
        w.button(
            "Save and play", {**tap(save, seat.key), "data-testid": "save"}, "check", "primary"
        ),
    ]
    body = (
        banner(screens, screens.make, "Play as is, or change any line."),
        screens.editor(Form(session, seat)),
        dock,
    )
    return Page(screens.make, body, screens.game.id, "sheet")


def _which_game() -> Page:
    cards = (
        game_card(each, w.link(each.make, href("new", key), "plus", "primary"))
        for key, each in SCREENS.items()
    )
    body = (
        heading("Who will you be?", "Pick a game for a ready character."),
        h.div(".columns")[cards],
    )
    return Page("New character", body, place="sheet")


@intent
def start_again(session: Session, key: str) -> None:
    session.set_draft(key, "")
    session.toast = f"Meet {seats.find(session, key).state.title}."


@intent
def save(session: Session, key: str) -> None:
    made = seats.find(session, key).record
    library = session.library
    record = library.add(library.blank(made.kind, made.game, made.state), "Joined the story.")
    session.set_draft(key, "")
    session.ask("persist")
    session.go(href("sheet", record.id), replace=True)
