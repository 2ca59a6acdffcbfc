"""What a live table puts on any screen: its state, a call, a safety card and the latest news."""

import htpy as h

from highestdie.core.table import STEPS
from highestdie.exchange.live.rooms import Room
from highestdie.formats.letters import View
from highestdie.formats.links import write_link
from highestdie.formats.stories import recap_line
from highestdie.games import GAMES
from highestdie.ui.kit import box, cached, icon, w
from highestdie.ui.parts.cards import CARDS, held_up
from highestdie.ui.parts.entries import feed_line
from highestdie.ui.parts.faces import emblem
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat, Session, href, intent, live, tap


def strip(session: Session, seat: Seat | None) -> h.Node:
    """Always one height, so that news never moves the page."""
    here = live.rooms(session).all() if session.is_live else ()
    if not here or session.route.part(0) == "screen":
        return None
    room = live.room_of(session, seat) or here[0]
    state, words = live.status(session, room)
    to = href("table", room.table, panel="live") if room.hosting else href("live", room.table)
    latest = [recap_line(each) for each in live.feed(session, room)[:1]]
    if (parcel := live.call_for_me(session, room)) and parcel.call:
        move = GAMES[room.game].moves.get(parcel.call.move)
        latest = [parcel.call.words or (move.name if move else "")]
        state, words, to = "called", "The GM calls for your roll", write_link(parcel)
    lines = (box("", words, name="b"), [box("", each, name="small") for each in latest])
    return box(
        ".strip",
        icon("megaphone" if state == "called" else "radio"),
        box("", lines, name="span", dir="auto"),
        icon("chevron-right"),
        name="a",
        href=to,
        data_state=state,
        role="link",
        aria_live="polite",
    )


@intent
def carry_on(session: Session) -> None:
    live.show_card(session, "")


def card(session: Session) -> h.Node:
    """It lies over the screen, so whatever was being typed is still there afterwards."""
    names = (each.card.name for each in live.rooms(session).all())
    name = next((each for each in names if each in CARDS), "")
    place = session.route.part(0)
    if not name or (place, session.route.part(1)) == ("safety", name):
        return None
    return held_up(name, place != "screen" and w.button("We can carry on", tap(carry_on), "check"))


@cached
def scene(view: View) -> h.Node:
    episode = view.episode
    told = episode is not None and (
        h.p(".spoken", dir="auto")[episode.opening],
        w.facts((("Goal", episode.goal), ("Progress", f"{episode.progress} of {STEPS}"))),
    )
    return (
        bool(view.recap) and w.card("The episode is over", w.bullets(view.recap)),
        bool(told or view.opponents)
        and w.card("The scene", told, bool(view.opponents) and w.bullets(view.opponents)),
    )


@cached
def party(room: Room, view: View) -> h.Node:
    people = [
        h.li(".portrait")[
            emblem(SCREENS[room.game], each.id),
            h.span[h.b[h.bdi[each.name]], " ", h.small[each.status]],
        ]
        for each in view.party
    ]
    return w.card(
        "The party", h.ul(".stack")[people] if people else w.hint("Nobody has joined yet.")
    )


def feed(session: Session, room: Room, count: int) -> h.Node:
    shown = live.feed(session, room)[:count]
    view = live.view_of(session, room) or View()
    faces = {each.name: emblem(SCREENS[room.game], each.id) for each in view.party}
    rows = [feed_line(session, each, faces.get(each.who)) for each in shown]
    return bool(rows) and w.card("At the table", box(".journal.feed", rows, name="ol"))


def on_sheet(session: Session, seat: Seat) -> h.Node:
    room = live.room_of(session, seat)
    view = live.view_of(session, room) if room and not room.hosting else None
    if not room or not view:
        return None
    return w.columns((scene(view), party(room, view)), feed(session, room, 8))
