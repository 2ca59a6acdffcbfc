"""Landing a kid's Hurt on one of the table's opponents."""

import htpy as h

from highestdie.core.rolls import Result
from highestdie.core.table import Table
from highestdie.games.kids import opponents
from highestdie.games.kids.moves import MOVES
from highestdie.games.kids.opponents import Foe
from highestdie.ui import seats
from highestdie.ui import widgets as w
from highestdie.ui.asking import Asked, Shown
from highestdie.ui.html import box
from highestdie.ui.intents import intent, tap
from highestdie.ui.session import Session


@intent
def hit(session: Session, key: str, at: int, track: str, amount: int) -> None:
    def land(table: Table) -> tuple[Table, str]:
        foe = table.opponent(at)
        if not isinstance(foe, Foe) or not amount:
            return table, f"It passes straight through {foe.name}."
        foe, told = opponents.hit(foe, track, amount)
        return table.with_opponent(at, foe), told

    seats.play(session, key, Table, land)


def _standing(asked: Asked) -> dict[str, Foe]:
    """The opponents that this roll could hurt, by their place at the table."""
    table = asked.seat.record.state if asked.seat else None
    if not isinstance(table, Table) or not MOVES[asked.move].hurts:
        return {}
    foes = enumerate(table.opponents)
    return {str(at): foe for at, foe in foes if isinstance(foe, Foe) and not foe.out}


def targets(asked: Asked) -> h.Node:
    def named(foe: Foe) -> str:
        return foe.name if foe.limit(MOVES[asked.move].hurts) else f"{foe.name} (immune)"

    options = [(at, named(foe)) for at, foe in _standing(asked).items()]
    return bool(options) and w.pick_one(
        "At whom?", "target", options, asked.choices.get("target", ""), "moves"
    )


def landed(session: Session, asked: Asked, result: Result) -> None:
    """A hit on the chosen opponent lands by itself, unless it is the GM's call."""
    at, track = asked.choices.get("target", ""), result.facts.get("track")
    foe = _standing(asked).get(at)
    if asked.seat and foe and track and not opponents.needs_gm_call(foe, track):
        hit(session, asked.seat.record.id, int(at), track, int(result.facts["hurt"]))
        session.ask("announce", f"{result.headline}. {session.toast}")
        session.toast = ""


def still_to_land(asked: Asked, shown: Shown, result: Result) -> h.Node:
    """A hit with no opponent chosen, or on a ghost. The table's own entries name nobody."""
    track, foes = result.facts.get("track"), _standing(asked)
    if not asked.seat or not track or any(not each.who for each in shown.since):
        return None
    key, amount, chosen = (
        asked.seat.record.id,
        int(result.facts["hurt"]),
        asked.choices.get("target"),
    )
    if chosen in foes:
        return (
            w.hint(f"The GM's call: can this touch {foes[chosen].name}?"),
            w.row(
                w.button("It lands", tap(hit, key, int(chosen), track, amount)),
                w.button("It passes through", tap(hit, key, int(chosen), track, 0)),
            ),
        )

    def offer(at: str, foe: Foe) -> h.Node:
        label = foe.name + ", if the GM allows" * opponents.needs_gm_call(foe, track)
        action = {**tap(hit, key, int(at), track, amount), "aria-label": f"Hurt {label}"}
        return w.button(label, action, style="small")

    return bool(foes) and (
        h.p(".label")["Who takes it?"],
        box(".row.even", [offer(at, foe) for at, foe in foes.items()]),
    )
