"""Ideas drawn for the GM, or for a solo player, straight into the journal."""

import htpy as h

from highestdie.core.dice import draw
from highestdie.core.journal import Entry
from highestdie.ui import seats
from highestdie.ui import widgets as w
from highestdie.ui.html import box
from highestdie.ui.intents import intent, tap
from highestdie.ui.session import Session

# For each list: its button, its lead-in, and how many to draw.
_PROMPTS = {
    "escalations": ("Escalate", "The pressure rises:", 1),
    "lesser-risks": ("Offer lesser risks", "Lesser risks on offer:", 3),
    "scenery": ("Add scenery", "Nearby:", 1),
}


@intent
def prompt(session: Session, key: str, list_id: str) -> None:
    seat, (_, lead, count) = seats.find(session, key), _PROMPTS[list_id]
    drawn = draw(session.dice, seats.own_lists(session, seat.game, seat).column(list_id), count)
    told = ("\n• " if count > 1 else " ").join((lead, *drawn))
    seats.change(session, seat, seat.state, Entry(told, "prompt"))
    session.ask("announce", told)


def buttons(key: str, *lists: str) -> h.Node:
    offered = lists or _PROMPTS
    return box(
        ".row.even",
        [w.button(_PROMPTS[each][0], tap(prompt, key, each), style="small") for each in offered],
    )
