"""Ideas drawn for the GM, or for a solo player, straight into the journal."""

import htpy as h

from highestdie.core import Entry, EntryKind
from highestdie.core.dice import draw
from highestdie.ui.kit import box, w
from highestdie.ui.state import Seat, Session, intent, seats, tap

# For each list: its button, its lead-in, and how many to draw.
_PROMPTS = {
    "escalations": ("Escalate", "The pressure rises:", 1),
    "lesser-risks": ("Offer lesser risks", "Lesser risks on offer:", 3),
    "scenery": ("Add scenery", "Nearby:", 1),
}


@intent
def prompt(session: Session, seat: Seat, list_id: str) -> None:
    _, lead, count = _PROMPTS[list_id]
    drawn = draw(session.dice, seats.own_lists(session, seat.game, seat).column(list_id), count)
    told = ("\n• " if count > 1 else " ").join((lead, *drawn))
    seats.tell(session, seat, Entry(told, EntryKind.PROMPT))
    session.announce(told)


def buttons(seat: Seat, *lists: str) -> h.Node:
    offered = lists or _PROMPTS
    return box(
        ".row.even",
        [w.button(_PROMPTS[each][0], tap(prompt, seat, each), style="small") for each in offered],
    )
