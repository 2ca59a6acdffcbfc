"""Starting an episode, and the buttons that start and end one."""

from typing import NamedTuple

import htpy as h

from highestdie.core import Table, episodes, solo
from highestdie.core.bookkeeping import Rerolled
from highestdie.core.episode_events import EpisodeBegan
from highestdie.language import tr
from highestdie.ui.kit import Form, cached, w
from highestdie.ui.parts import ending
from highestdie.ui.state import Seat, Session, href, intent, seats, tap
from highestdie.ui.state.session import lasting


@lasting
class _PassedOver(NamedTuple):
    """The adventures that were dealt for this episode and not wanted, the latest last."""

    ids: tuple[str, ...] = ()


def mark_start(session: Session, seat: Seat, table: Table) -> None:
    """Alone, the opening and the first scene come with it."""
    is_another_deal = seat.holding(Table).running and not table.solo
    seats.change(session, seat, table, Rerolled("episode") if is_another_deal else EpisodeBegan())
    if table.solo:
        seats.tell(session, seat, solo.begin(table, session.dice), joined=True)


@intent
def start(session: Session, seat: Seat, adventure_id: str) -> None:
    """With no id, it is the next that the table hasn't met."""
    table, lists = seat.holding(Table), seats.own_lists(session, seat.game, seat)
    held = session.held(_PassedOver) or _PassedOver()
    looked_at = (*held.ids, table.running.adventure) if table.running else ()
    # Once all have been seen, they come round again.
    passed_over = _PassedOver(tuple(dict.fromkeys(looked_at[::-1]))[::-1])
    dealt = episodes.start(
        seat.game, table, session.dice, lists, session.clock(), adventure_id, passed_over.ids
    )
    session.hold(passed_over)
    mark_start(session, seat, dealt)
    session.go(href("table", seat.key, "" if table.solo else "scene"), replace=True)


def starter(seat: Seat) -> h.Node:
    resting = seat.holding(Table).resting
    return w.card(
        "",
        w.button(
            tr("Start the next episode") if resting else tr("Start an episode"),
            tap(start, seat, "") | {"data-testid": "start-episode"},
            "sparkles",
            # With players seated, the one gold button is the call.
            "wide" if seat.party and not seat.solo else "strong wide",
        ),
        not resting and w.hint(tr("A whole adventure, scene by scene, with nothing to prepare.")),
        w.link(
            tr("Choose or write one"), href("table", seat.key, "adventures"), "book-open", "plain"
        ),
        resting
        and w.link(
            tr("The last episode's send-off"), href("table", seat.key, "recap"), "image", "plain"
        ),
    )


@cached
def ending_button(form: Form, seated: bool) -> h.Node:
    """A party that was dealt no episode may still have played one."""
    table, action = form.seat.holding(Table), tap(ending.end, form.seat)
    if table.resting or not (table.episode or seated):
        return None
    named = {"data-testid": "end-episode"} if table.episode else {}
    return w.button(tr("End the episode"), action | named, "moon")
