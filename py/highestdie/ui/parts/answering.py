"""After a roll: the post to make, or the code to show the GM."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import htpy as h

from highestdie.core import Audience, Character, Entry, RefusedError
from highestdie.core.events import Disclosed
from highestdie.core.schema import decode, encode
from highestdie.core.throwing import Ruled, as_it_stands, make_roll
from highestdie.exchange import fitting, sending
from highestdie.exchange.answers import fewest_choices
from highestdie.formats import qr
from highestdie.formats.posts import DISCORD_LIMIT, events_post
from highestdie.language import tr
from highestdie.ui.kit import box, w
from highestdie.ui.kit.html import render
from highestdie.ui.parts import handover, posting, veils
from highestdie.ui.parts.results import result_card
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import (
    Seat,
    Session,
    asking,
    calling,
    delivery,
    href,
    intent,
    live,
    seats,
    tap,
)
from highestdie.ui.state.asking import Asked, Shown


class _Way(NamedTuple):
    code: bool


def _links(session: Session, seat: Seat, shown: Shown, most: int) -> list[str]:
    """One, unless that would be longer than `most`."""
    rolled, events = shown.rolled, (shown.rolled, *shown.since)
    if not isinstance(seat.state, Character):
        choices, faces = fewest_choices(seat.game, rolled), ",".join(map(str, shown.result.faces))
        return [
            session.address + href("roll", seat.game.id, shown.result.move, **choices, dice=faces)
        ]
    if seat.table:
        sent = sending.outgoing(seat.game, Audience.PUBLIC, events)
        return handover.links_to(session, [replace(seats.envelope(session, seat), events=sent)])
    record, room = seats.record_of(session, seat.key), most - len(session.address)
    return handover.links_to(session, fitting.for_the_table(session.library, record, events, room))


def _post(session: Session, seat: Seat, shown: Shown, coded: Sequence[str] = ()) -> str:
    """If one code beside it holds everything, it has the same link."""
    style = posting.style(session)
    events = (as_it_stands(shown.rolled, shown.since), *shown.since)
    public = (each for each in events if each.audience is Audience.PUBLIC)
    text = events_post(public, style)
    if not shown.result.move:
        return text
    room = max(qr.SCANS_WELL, DISCORD_LIMIT - len(text) - 20)
    links = coded if len(coded) == 1 else _links(session, seat, shown, room)
    return "\n".join((text, *map(style.linked, links)))


@intent
def copy_post(session: Session, seat: Seat, n: int) -> None:
    if shown := asking.shown_at(session, seat, n):
        posting.copy(session, _post(session, seat, shown))


@intent
def show_code(session: Session, on: bool) -> None:
    session.hold(_Way(on))
    session.focus("for-the-gm")


def _codes(session: Session, urls: Sequence[str]) -> h.Node:
    if not urls:
        return h.p(".stakes")[tr("This is too large for a code. Send your sheet as a file.")]
    url = urls[handover.page_shown(session, len(urls))]
    return box(
        ".stack",
        handover.pager(session, (tr("your roll"), tr("your sheet"))[: len(urls)]),
        handover.code(url, tr("Your roll, for the GM")),
        w.text_field(tr("The link"), url, {"readonly": ""}, data_testid="share-link"),
    )


def get_ready(session: Session, seat: Seat, asked: Asked) -> None:
    """Sealed dice are known already, so the likeliest answer is made while the call is read.

    Nothing is stored or shown. The tap then finds its link, its code and its fonts at hand.
    """

    def likeliest_answer() -> str:
        with suppress(RefusedError):
            rolled = make_roll(
                asked.game,
                asked.move,
                asked.choices,
                session.dice,
                character_id=seat.character_id,
                character=asked.character,
                call=asked.call,
            )
            decode(Entry, encode(Entry(rolled), sparse=True))
            urls = _links(session, seat, Shown(0, rolled, ()), qr.SCANS_WELL)
            card = result_card(SCREENS[asked.game.id], rolled.result, False, _codes(session, urls))
            return render((card, w.button(tr("Show the code"), {}, "qr-code", "primary")))
        return ""

    session.ask(lambda browser: browser.rehearse(likeliest_answer))


def _goes_live(session: Session, seat: Seat, shown: Shown) -> bool:
    room = live.room_of(session, seat)
    entry = session.library.entry(seat.key, shown.n) if room else None
    return bool(room and entry and room.tag in entry.readers)


def _has_landed(session: Session, seat: Seat, shown: Shown) -> bool:
    record = seats.record_of(session, seat.key)
    return shown.rolled.id not in record.reader(record.table_tag).owed


def _is_carried(session: Session, seat: Seat, shown: Shown) -> bool:
    """One that a live table has already needs no code, whatever has become of the signal."""
    return delivery.carries(session, seat) or (
        _goes_live(session, seat, shown) and _has_landed(session, seat, shown)
    )


def next_step(session: Session, seat: Seat, shown: Shown) -> h.Node:
    """An answer has to get to the GM."""
    if seat.table:
        return w.link(tr("Back to the table"), href("table", seat.key.record), "crown", "primary")
    if _is_carried(session, seat, shown):
        return w.link(tr("Back to your sheet"), href("sheet", seat.key), "check", "primary")
    if calling.by_post(session, seat, shown.rolled.table):
        return w.button(tr("Copy your answer"), tap(copy_post, seat, shown.n), "copy", "primary")
    return w.button(tr("Show the code"), tap(show_code, True), "qr-code", "primary")


def _how_far(session: Session, seat: Seat, shown: Shown) -> str:
    if not _goes_live(session, seat, shown):
        return ""
    if _has_landed(session, seat, shown):
        return tr("The table has this roll.")
    if delivery.carries(session, seat):
        return tr("On its way to the table.")
    return tr("The table doesn't have this roll yet.")


def view(session: Session, seat: Seat, shown: Shown, *, undecided: bool) -> h.Node:
    """A called roll at a table that plays in person shows its code at once."""
    if shown.rolled.audience is Audience.GM:
        revealed = any(isinstance(each, Disclosed) for each in shown.since)
        return not revealed and veils.for_event(seat, shown.rolled)
    own = isinstance(seat.state, Character) and not seat.table and bool(shown.result.move)
    called, way = bool(shown.rolled.about), session.held(_Way)
    in_person = own and not calling.by_post(session, seat, shown.rolled.table)
    carried = own and _is_carried(session, seat, shown)
    coded = own and (way.code if way else in_person and called and not carried)
    copying = tap(copy_post, seat, shown.n)
    offer = tr("No signal? Show the GM") if carried else tr("Show the GM")
    showing = own and not coded and w.button(offer, tap(show_code, True), "qr-code", "small")
    urls = _links(session, seat, shown, qr.SCANS_WELL) if coded else []
    post = posting.post_field(session, _post(session, seat, shown, urls), "post")
    # The dock gives way to a code, unless nobody asked for that and a choice is still to be made.
    is_clear = coded and (way or not undecided)
    how = (
        tr("Hold this up for the GM to scan.")
        if is_clear
        else tr("Choose first. Then hold this up for the GM to scan.")
    )
    for_the_gm = box(
        "#for-the-gm.stack",
        coded and box(".stack", w.hint(how), _codes(session, urls)),
    )
    fate = own and _how_far(session, seat, shown)
    parts: h.Node
    is_ruled_on = any(isinstance(each, Ruled) for each in shown.since)
    if called and own and not (fate or in_person or is_ruled_on):
        parts = (
            w.hint(tr("Now get it to the GM: post it, or show its code.")),
            # Once nothing is left to choose, the dock has this button.
            undecided and w.row(w.button(tr("Copy your answer"), copying, "copy")),
            for_the_gm,
            w.row(showing, posting.styles(session)),
            post,
        )
    else:
        # The story goes on without these, so they take little room.
        ways = w.row(showing, w.button(tr("Copy as a post"), copying, "copy", "small"))
        parts = (fate and w.hint(fate), for_the_gm, ways, posting.folded_post(session, post))
    return box(".stack.answering.answered" if is_clear else ".stack.answering", parts)
