"""After a roll: the post to make, or the code to show the GM."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import htpy as h

from highestdie.core import Audience, Character, Entry, FormatError
from highestdie.core.calls import Call
from highestdie.exchange import messages
from highestdie.exchange.privacy import seen_by
from highestdie.formats import qr
from highestdie.formats.links import write_link
from highestdie.formats.parcels import Parcel
from highestdie.formats.posts import DISCORD_LIMIT, entries_post
from highestdie.ui.kit import box, w
from highestdie.ui.parts import handover, posting
from highestdie.ui.state import Seat, Session, asking, calling, href, intent, live, seats, tap
from highestdie.ui.state.asking import Shown


class _Way(NamedTuple):
    code: bool


def earlier(session: Session, seat: Seat, call: Call) -> Entry | None:
    """This character's answer to a call, if they have given one lately."""
    latest = islice(session.library.entries(seats.record_of(session, seat.key)), 60)
    return next((each for each in latest if each.call == call.key and not each.struck), None)


def _parcel(session: Session, seat: Seat, shown: Shown, audience: Audience) -> Parcel:
    answer = messages.answer_to(seat.game, seat.holding(Character), shown.entry, shown.since)
    return replace(seats.parcel(session, seat, audience), answer=answer)


def _link(session: Session, seat: Seat, shown: Shown, audience: Audience, most: int) -> str:
    """The fullest answer that fits."""
    entry, url = shown.entry, ""
    if not isinstance(seat.state, Character):
        choices = messages.fewest_choices(seat.game, None, entry.move, entry.choices)
        faces = ",".join(map(str, shown.result.faces))
        return session.address + href("roll", seat.game.id, entry.move, **choices, dice=faces)
    for parcel in messages.shorter(
        _parcel(session, seat, shown, audience), seats.copy_in(session, seat)
    ):
        with suppress(FormatError):
            if len(url := session.address + write_link(parcel)) <= most:
                break
    return url


def _post(session: Session, seat: Seat, shown: Shown) -> str:
    style = posting.style(session)
    text = entries_post(seen_by(Audience.PUBLIC, (shown.entry, *shown.since)), style)
    if not shown.entry.move:
        return text
    room = max(qr.SCANS_WELL, DISCORD_LIMIT - len(text) - 20)
    return f"{text}\n{style.link.format(_link(session, seat, shown, Audience.TABLE, room))}"


@intent
def copy_post(session: Session, seat: Seat, n: int) -> None:
    if shown := asking.shown_at(session, seat, n):
        posting.copy(session, _post(session, seat, shown))


@intent
def show_code(session: Session, on: bool) -> None:
    session.hold(_Way(on))
    session.focus("for-the-gm")


def view(session: Session, seat: Seat, shown: Shown) -> h.Node:
    """A called roll at a table that plays in person shows its code at once."""
    own = isinstance(seat.state, Character) and not seat.table and bool(shown.entry.move)
    in_person = own and not calling.by_post(session, seat.game)
    way, carried = session.held(_Way), own and live.carries(session, seat)
    coded = own and (way.code if way else in_person and bool(shown.entry.call) and not carried)
    copying = posting.copier(session, "Copy as a post", tap(copy_post, seat, shown.entry.n))
    offer = "No signal? Show the GM" if carried else "Show the GM"
    showing = own and not coded and w.row(w.button(offer, tap(show_code, True), "qr-code"))
    # A link takes longer to write than the rest of a tap, so its place is kept for a moment.
    post, code = box(".post-place", data_later=""), coded and box(".qr.qr-place")
    if not session.hurried:
        post = posting.post_field(session, _post(session, seat, shown), "post")
        if coded:
            url = _link(session, seat, shown, Audience.GM, qr.SCANS_WELL)
            code = box(
                ".stack",
                handover.code(url, "Your roll, for the GM"),
                w.text_field("The link", url, {"readonly": ""}, data_testid="share-link"),
            )
    for_the_gm = box(
        "#for-the-gm.stack",
        coded and box(".stack", w.hint("Hold this up for the GM to scan."), code),
        showing,
    )
    parts: h.Node = (for_the_gm, copying, post)
    if carried:
        sheet = href("sheet", seat.key)
        back = shown.entry.call and w.link("Back to your sheet", sheet, "check", "strong")
        parts = (back, w.hint("Everyone at the table sees this roll."), parts)
    elif not in_person:
        unsent = shown.entry.call and w.hint("Now get it to the GM: post it, or show its code.")
        parts = (unsent, copying, for_the_gm, post)
    return box(".stack.answering" + ".answered" * bool(shown.entry.call or coded), parts)
