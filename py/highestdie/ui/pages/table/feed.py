"""What has happened at the table, the latest first."""

from itertools import chain, islice, tee

import htpy as h
from markupsafe import Markup

from highestdie.exchange.landing import LANDED
from highestdie.exchange.live.rooms import WHISPER
from highestdie.ui.kit import Form, box, w
from highestdie.ui.kit.html import render
from highestdie.ui.parts import posting, running
from highestdie.ui.parts.entries import feed_line, note_form
from highestdie.ui.parts.faces import emblem
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat, Session, live, seats, tap


def lines(session: Session, seat: Seat, count: int) -> Markup:
    record, after_answer = (
        seats.record_of(session, seat.key),
        SCREENS[seat.game.id].table().after_answer,
    )
    latest, landed_already = tee(islice(session.library.entries(record), 4 * count))
    told = (e for e in latest if not e.private or {LANDED, WHISPER} & {*e.marks})
    shown = chain(live.arriving(session, seat, landed_already), (e for e in told if not e.struck))
    rows, landed = [], set[str]()
    faces = {e.state.title: emblem(SCREENS[seat.game.id], e.character_id) for e in seat.party}
    for at, entry in enumerate(islice(shown, count)):
        waiting = entry.result and entry.sent_by_another and entry.id not in landed and at < 8
        offer = Markup(render(after_answer(seat, entry))) if waiting else ""
        rows.append(feed_line(session, entry, faces.get(entry.who), offer))
        landed.add(entry.follows)
    return (
        box(".journal.feed", rows, name="ol")
        if rows
        else w.hint("Rolls, answers and notes appear here.")
    )


def view(form: Form, count: int) -> h.Node:
    session, seat = form
    post = posting.copier(session, "Copy a status post", tap(running.copy_status, seat))
    return w.card("Feed", lines(session, seat, count), note_form(session, seat), post)
