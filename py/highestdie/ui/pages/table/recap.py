"""The send-off: what happened, the best and worst rolls, and a keepsake for each player."""

from itertools import islice

import htpy as h

from highestdie.core import Audience, Table, episodes
from highestdie.core.episodes import Recap
from highestdie.core.table import STEPS
from highestdie.exchange import messages
from highestdie.exchange.privacy import seen_by
from highestdie.formats.posts import Style, facts_post
from highestdie.formats.stories import recap_line
from highestdie.ui.kit import Form, box, w
from highestdie.ui.parts import calls, handover, posting
from highestdie.ui.parts.entries import entry_view
from highestdie.ui.parts.faces import portrait
from highestdie.ui.state import Seat, Session, href, intent, seats, tap


def _recap(session: Session, seat: Seat) -> Recap:
    entries = session.library.entries(seats.record_of(session, seat.key))
    return episodes.recap(each for each in islice(entries, 600) if each.audience is Audience.PUBLIC)


def _told(session: Session, seat: Seat, style: Style) -> str:
    table, found = seen_by(Audience.PUBLIC, seat.holding(Table)), _recap(session, seat)
    facts = (
        ("Goal", table.episode.goal if table.episode else ""),
        ("Best roll", recap_line(found.best) if found.best else ""),
        ("Worst roll", recap_line(found.worst) if found.worst else ""),
    )
    story = "\n".join(map(recap_line, seen_by(Audience.PUBLIC, found.moments[-12:])))
    return facts_post(table.title, "The episode is over", facts, style, story)


@intent
def copy_recap(session: Session, seat: Seat) -> None:
    style, post = posting.style(session), _told(session, seat, posting.style(session))
    if messages.behind(seat.holding(Table)) and not seat.holding(Table).solo:
        post += (
            f"\nTap to update your sheet: {style.link.format(calls.link(session, seat, None)[0])}"
        )
    posting.copy(session, post)


def view(form: Form) -> h.Node:
    (session, seat), table = form, form.seat.holding(Table)
    found = _recap(session, seat)
    rolls = [
        box(".card", w.subheading(title), entry_view(session, entry, named=True))
        for title, entry in (("The best roll", found.best), ("The worst roll", found.worst))
        if entry
    ]
    episode = table.episode
    ending = episode is not None and (
        "The goal is won."
        if episode.progress == STEPS
        else f"The goal is left for another day, at step {episode.progress} of {STEPS}."
    )
    goal = episode.goal if episode else ""
    moments = tuple(recap_line(each).replace(goal, "").strip() for each in found.moments[-30:])
    story = w.card(
        "What happened",
        episode is not None and (h.p(".spoken", dir="auto")[episode.goal], h.p[h.b[ending]]),
        w.bullets(moments, "Nothing reached the feed."),
        posting.copier(session, "Copy the recap", tap(copy_recap, seat)),
    )
    people = [
        box(
            ".person",
            portrait(each, "Their keepsake, to share or print", href("keepsake", each.key)),
        )
        for each in seat.party
    ]
    sending: h.Node = None
    if messages.behind(table) and not table.solo:
        url, omitted = calls.link(session, seat, None)
        about = w.hint("Each player opens this once, and the episode ends on their sheet too.")
        sending = w.card(
            "For every phone",
            about,
            handover.offer_link(session, url, "The episode ends"),
            calls.left_out(seat, omitted),
        )
    printing = bool(people) and w.link(
        "Print all the keepsakes", href("print", seat.key, "keepsakes"), "printer"
    )
    return box(
        ".beside.send-off",
        box(".stack.second", sending),
        box(".stack", story, rolls),
        box(".stack.rest", w.subheading("Keepsakes"), people, printing),
    )
