"""Drawing from a list for the GM or a solo player. Nothing comes twice until its list is spent."""

from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from highestdie.core import Entry, EntryKind, keyed
from highestdie.core.dice import pick
from highestdie.ui.kit import box, w
from highestdie.ui.parts.entries import entry_view
from highestdie.ui.state import Seat, Session, intent, seats, tap


def draw_fresh(session: Session, seat: Seat, list_id: str, count: int = 1) -> list[str]:
    name = f"drawn:{seat.key.record}:{list_id}"
    rows = seats.own_lists(session, seat.game, seat).rows(list_id)
    texts = keyed(". ".join(filter(None, (row.get("name"), row.get("text")))) for row in rows)
    spent, drawn = session.setting(name).split(), list[str]()
    for _ in range(min(count, len(texts))):
        if texts.keys() <= {*spent, *drawn}:
            spent = []
        drawn.append(pick(session.dice, [key for key in texts if key not in spent + drawn]))
    session.set_setting(name, " ".join(spent + drawn))
    return [texts[key] for key in drawn]


class _Drawn(NamedTuple):
    entry: Entry


def tell(session: Session, seat: Seat, entry: Entry, spoken: str) -> None:
    """It goes in the feed, and stays beside the buttons that drew it."""
    session.hold(_Drawn(seats.tell(session, seat, entry)))
    session.announce(spoken)
    session.focus("drawn")


def latest(session: Session) -> h.Node:
    drawn = session.held(_Drawn)
    return drawn and box("#drawn.since", entry_view(session, drawn.entry, named=False, dated=False))


@intent
def prompt(session: Session, seat: Seat, list_id: str, lead: str) -> None:
    told = f"{lead} {draw_fresh(session, seat, list_id)[0]}"
    tell(session, seat, Entry(told, EntryKind.PROMPT), told)


def prompt_buttons(seat: Seat, *prompts: tuple[str, str, str]) -> Markup:
    """Each is a button's words, a list, and the lead-in for what is drawn."""
    buttons = (
        w.button(label, tap(prompt, seat, list_id, lead), style="small")
        for label, list_id, lead in prompts
    )
    return box(".row.even", [*buttons])
