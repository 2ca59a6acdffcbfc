"""What surrounds every screen: the top bar, the bottom bar and messages."""

import htpy as h

from highestdie.ui import widgets as w
from highestdie.ui.icons import Icon, icon
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.screens import Page
from highestdie.ui.session import Session


def regions(session: Session, page: Page) -> dict[str, h.Node]:
    return {"messages": _messages(session), "places": _places(page.place, page.game)}


@intent
def dismiss(session: Session) -> None:
    """Every intent clears the messages, so there is nothing more to do."""


def _messages(session: Session) -> h.Node:
    close = w.button("Close", tap(dismiss), "x", "bare")
    return (
        session.alert and h.div(".message")[w.alert(session.alert), close],
        session.toast and h.p(".toast", dir="auto")[icon("check"), session.toast],
        session.uncopied
        and h.div(".message.card")[
            w.text_field(
                "This browser won't copy for us. The text is selected: copy it from here.",
                session.uncopied,
                {"readonly": "readonly"},
                rows=5,
                id="uncopied",
            ),
            close,
        ],
    )


@w.cached
def _places(current: str, game: str) -> h.Node:
    places: tuple[tuple[str, str, Icon, str], ...] = (
        ("roll", "Roll", "dices", "#/"),
        ("rules", "Rules", "book-open", href("rules", game)),
    )
    return [
        h.a(href=to, aria_current="page" if place == current else None)[icon(glyph), label]
        for place, label, glyph, to in places
    ]
