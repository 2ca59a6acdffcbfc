"""Making a character: it opens on a whole one, and every line can change."""

from dataclasses import replace

import htpy as h

from highestdie.core import Character, Entry, RefusedError
from highestdie.formats.records import Kind, write_record
from highestdie.games import find_game
from highestdie.ui.kit import Form, box, forms, w
from highestdie.ui.parts.screens import SCREENS, Page, banner, game_card, heading, screens_for
from highestdie.ui.state import DISABLED, REPEATS, SeatKey, Session, href, intent, seats, tap

_MOST_EARLIER = 10


def arrived(session: Session) -> None:
    """Roll up a character, unless one is being made already."""
    game = find_game(session.route.part(1))
    try:
        seats.find(session, f"new-{game.id}")
    except RefusedError:
        made = game.generate(session.dice, seats.own_lists(session, game))
        made = replace(made, rules=seats.last_rules(session, game))
        record = session.library.blank(Kind.CHARACTER, game.id, made)
        session.set_draft(f"new-{game.id}", write_record(record))


def page(session: Session) -> Page:
    if not session.route.part(1):
        return _which_game()
    screens = screens_for(session.route.part(1))
    if not session.draft(f"new-{screens.game.id}"):
        raise RefusedError("That character has been saved in another tab. Look under Characters.")
    seat = seats.find(session, f"new-{screens.game.id}")
    dock = h.div(".dock.row.spread")[
        w.button("Another", tap(start_again, seat.key, False) | REPEATS, "dices"),
        w.button(
            "Save and play", {**tap(save, seat.key), "data-testid": "save"}, "check", "primary"
        ),
    ]
    back = tap(go_back, seat.key) if _earlier(session, seat.key) else DISABLED
    body = (
        banner(screens, screens.make, "Play as is, or change any line."),
        box(
            ".row.spread.snug",
            w.button("Start blank", tap(start_again, seat.key, True), "pencil", "plain"),
            w.button("The one before", back, "undo-2", "plain"),
        ),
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


def _earlier(session: Session, key: str) -> list[str]:
    """The characters that were passed over, the latest last. Each may hold someone's typing."""
    return [text for text in session.draft(f"earlier:{key}").split("\n") if text]


def _set_earlier(session: Session, key: str, texts: list[str]) -> None:
    session.set_draft(f"earlier:{key}", "\n".join(texts[-_MOST_EARLIER:]))


@intent
def start_again(session: Session, key: str, blank: bool) -> None:
    forms.append_all_typed(session, key)
    _set_earlier(session, key, [*_earlier(session, key), session.draft(key)])
    session.set_draft(key, "")
    arrived(session)
    seat = seats.find(session, key)
    if blank:
        seats.change(session, seat, seat.holding(Character).emptied(), Entry())
    session.choose({"blank": "1" if blank else None})
    session.toast = "A blank sheet." if blank else f"Meet {seat.state.title}."


@intent
def go_back(session: Session, key: str) -> None:
    if earlier := _earlier(session, key):
        _set_earlier(session, key, [session.draft(key), *earlier[:-1]])
        session.set_draft(key, earlier[-1])
        session.toast = f"Back to {seats.find(session, key).state.title}."


@intent
def save(session: Session, key: str) -> None:
    forms.append_all_typed(session, key)
    made = seats.record_of(session, SeatKey(key))
    library = session.library
    record = library.add(library.blank(made.kind, made.game, made.state), "Joined the story.")
    session.set_draft(key, "")
    _set_earlier(session, key, [])
    session.persist()
    session.go(href("sheet", record.id), replace=True)
