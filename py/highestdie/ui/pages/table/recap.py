"""The send-off: what happened, the best and worst rolls, and a keepsake for each player."""

import htpy as h

from highestdie.core import Table
from highestdie.core.recap import Recap, recap
from highestdie.core.revealing import known_episode
from highestdie.formats.posts import Style, facts_post
from highestdie.language import tr, translated
from highestdie.ui.kit import Form, box, w
from highestdie.ui.pages.table import episode as episodes
from highestdie.ui.pages.table.adventure import aftermath
from highestdie.ui.parts import dispatch, posting
from highestdie.ui.parts.emblems import portrait
from highestdie.ui.parts.entries import event_view
from highestdie.ui.state import Seat, Session, href, intent, seats, tap
from highestdie.wording.events import how_it_ended, one_line

_MOST_UNFOLDED = 30


def _recap(session: Session, seat: Seat) -> Recap:
    return recap(session.library.entries(seats.record_of(session, seat.key)))


def _post(session: Session, seat: Seat, style: Style) -> str:
    table, found = seat.holding(Table), _recap(session, seat)
    episode = known_episode(table)
    facts = (
        (tr("Goal"), translated(episode.goal) if episode else ""),
        (tr("Best roll"), one_line(found.best) if found.best else ""),
        (tr("Worst roll"), one_line(found.worst) if found.worst else ""),
    )
    story = "\n".join(map(one_line, found.moments[-12:]))
    return facts_post(table.title, tr("The episode is over"), facts, style, story)


@intent
def copy_recap(session: Session, seat: Seat) -> None:
    post = _post(session, seat, posting.style(session))
    posting.copy(session, dispatch.with_news(session, seat, post))


def view(form: Form) -> h.Node:
    (session, seat), table = form, form.seat.holding(Table)
    found = _recap(session, seat)
    rolls = [
        box(".card", w.subheading(title), event_view(session, rolled, named=True))
        for title, rolled in (
            (tr("The best roll"), found.best),
            (tr("The worst roll"), found.worst),
        )
        if rolled
    ]
    episode = known_episode(table)
    lines = tuple(map(one_line, found.moments))
    earlier, moments = lines[:-_MOST_UNFOLDED], lines[-_MOST_UNFOLDED:]
    copier = posting.copier(session, tr("Copy the recap"), tap(copy_recap, seat))
    story = w.card(
        tr("What happened"),
        episode is not None
        and (h.p(".spoken", dir="auto")[translated(episode.goal)], h.p[h.b[how_it_ended(episode)]]),
        bool(earlier)
        and box(".folds.inner", w.fold("earlier", tr("How it began"), w.bullets(earlier))),
        w.bullets(moments, tr("Nothing reached the feed.")),
        copier,
    )
    people = [
        box(
            ".person",
            portrait(each, tr("Their keepsake, to share or print"), href("keepsake", each.key)),
        )
        for each in seat.party
    ]
    sending: h.Node = None
    if not table.solo and dispatch.has_news(whole := dispatch.message(session, seat)):
        about = w.hint(
            tr("Each player opens this. It ends their episode, and they keep the recap.")
        )
        ways: h.Node = dispatch.code_and_link(session, seat, whole, tr("The episode ends"))
        if table.by_post:
            ways = copier, box(".folds.inner", w.fold("codes", tr("As a code or a link"), ways))
        sending = w.card(tr("For every phone"), about, ways)
    printing = bool(people) and w.link(
        tr("Print all the keepsakes"), href("print", seat.key, "keepsakes"), "printer"
    )
    onward = table.solo and table.resting and episodes.starter(seat)
    return box(
        ".beside.send-off",
        box(".stack.second", aftermath.ending(seat), sending),
        box(
            ".stack", aftermath.fates(seat), aftermath.deeds(form), not table.solo and story, rolls
        ),
        box(".stack.rest", w.subheading(tr("Keepsakes")), people, printing, onward),
    )
