"""Pause, Cut and Rewind: cards to hold up, the agreed boundaries, and going back to a scene."""

import htpy as h

from highestdie.ui import seats, times
from highestdie.ui import widgets as w
from highestdie.ui.entries import scene_form
from highestdie.ui.html import box
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.screens import Page, heading
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session

CARDS = {
    "pause": ("Pause", "Let's stop for a moment."),
    "cut": ("Cut", "Let's end this scene and move on."),
    "rewind": ("Rewind", "Let's go back and play that differently."),
}
_FOR_A_FORUM = w.card(
    "",
    w.hint("Playing by post? Copy one."),
    box(
        ".row.even",
        [
            w.button(
                name, {**tap(w.copy, f"{name}. {words}"), "aria-label": f"Copy {name}"}, "copy"
            )
            for name, words in CARDS.values()
        ],
    ),
)


def page(session: Session) -> Page:
    key, card = session.route.params.get("as", ""), session.route.part(1)
    # A card must show whatever has become of the character.
    record = session.library.record(key.partition(".")[0])
    seat = seats.of(record) if record else None
    game = record.game if record else ""
    if card in CARDS:
        name, words = CARDS[card]
        onward = "Choose a scene" if card == "rewind" and seat else "Done"
        shown = h.div(".safety-card", data_card=card)[
            h.h1(tabindex="-1")[name],
            h.p[words],
            w.link(onward, href("safety", **{"as": key}), "check"),
        ]
        return Page(name, shown, game)
    cards = [
        h.a(".safety", href=href("safety", each, **{"as": key}), data_card=each)[
            h.b[name], " ", words
        ]
        for each, (name, words) in CARDS.items()
    ]
    more = None
    if seat:
        back = href("table" if seat.record.kind == "table" and "." not in key else "sheet", key)
        more = (
            w.link("Back to the game", back if seat.record.kind != "loose" else "#/", "arrow-left"),
            bool(seat.state.boundaries)
            and w.card("What we agreed", w.bullets(seat.state.boundaries)),
            _scenes(session, seat),
        )
    top = heading("Safety", "Tap a card and hold it up. Anyone may, and no reason is needed.")
    return Page(
        "Safety", (top, w.columns(cards, (more, _FOR_A_FORUM))), game, subject=record, seat=key
    )


@intent
def rewind(session: Session, key: str, n: int) -> None:
    session.toast = session.library.rewind(seats.find(session, key).record, n).text


def _scenes(session: Session, seat: Seat) -> h.Node:
    found = (session.library.entry(seat.key, n) for n in reversed(seat.record.scenes))
    buttons = [
        w.button(
            f"{each.text} ({times.ago(session, each.at)})", tap(rewind, seat.key, each.n), "rewind"
        )
        for each in found
        if each and not each.struck
    ]
    return w.card(
        "Rewind to a scene",
        w.hint(
            "Hurt, things and who is here go back to the marker, and the journal is struck through "
            "from there. Boundaries, rules and private notes stay. Undo takes it back."
        ),
        box(".stack", buttons),
        scene_form(session, seat.key),
    )
