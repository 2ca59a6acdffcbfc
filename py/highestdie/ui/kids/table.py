"""Running Kids in the City: the party, opponents and the travel planner."""

from fractions import Fraction

import htpy as h

from highestdie.core import choices as read
from highestdie.core.rolls import odds
from highestdie.core.table import Table
from highestdie.games.kids import opponents, play
from highestdie.games.kids.kid import Kid, fill_choices
from highestdie.games.kids.moves import MOVES, STATS, TRACKS
from highestdie.games.kids.numbers import PRESETS
from highestdie.games.kids.opponents import Foe
from highestdie.games.kids.rolls import GROUNDS, KidsRoll, read_roll, signed
from highestdie.ui import seats
from highestdie.ui import widgets as w
from highestdie.ui.forms import Form
from highestdie.ui.html import box, cached
from highestdie.ui.intents import intent, tap
from highestdie.ui.kids import fights, health
from highestdie.ui.kids.rolling import GROUND_OPTIONS
from highestdie.ui.results import odds_bar
from highestdie.ui.route import href
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session
from highestdie.ui.table import parts

_PACK = 5


def view(form: Form) -> h.Node:
    seated = bool(form.seat.holding(Table).party)
    everyone = box(
        ".row.even",
        w.button("Everyone Rests", tap(recover, form.key, False), "armchair"),
        w.button("Everyone Sleeps", tap(recover, form.key, True), "moon"),
    )
    party = parts.party(form, lambda seat: _glance(seat.key, seat.holding(Kid)))
    return parts.screen(
        {"Party": (party, seated and everyone)},
        {
            "Opponents": _opponents(form),
            "Travel": seated and _planner(form),
            "Story": parts.story(form, 3),
        },
    )


@cached
def _glance(key: str, kid: Kid) -> h.Node:
    def roll(label: str, move: str, **choices: str) -> h.Node:
        return w.link(label, href("roll", "kids", move, **{"as": key, **choices}), style="small")

    return (
        h.p(".glance")[(h.span[h.b[signed(kid.stat(n))], " ", n.capitalize(), " "] for n in STATS)],
        box(
            ".row",
            [health.meter(n.capitalize(), kid.hurt(t), kid.limit(t)) for t, n in TRACKS.items()],
        ),
        kid.condition
        and box(
            ".line",
            h.p(".stakes")[kid.condition],
            w.button("Things are calm", tap(health.calm_down, key), style="small"),
        ),
        box(
            ".row.even",
            [roll(move.name, move.id) for move in MOVES.values() if move.id != "travel"],
            kid.healer and roll("Heal", "any", using="charming", heal="1"),
        ),
    )


@intent
def recover(session: Session, key: str, asleep: bool) -> None:
    parts.play_party(session, key, Kid, play.sleep if asleep else play.rest)


@intent
def bring_on(session: Session, key: str, preset: int, count: int) -> None:
    def enter(table: Table) -> tuple[Table, str]:
        foes = opponents.from_preset(PRESETS[preset], count, table.opponents)
        return table.facing(*foes), f"Enter {', '.join(foe.name for foe in foes)}."

    seats.play(session, key, Table, enter)


@cached
def _foe_tracks(key: str, at: int, foe: Foe) -> h.Node:
    def track_row(track: str, name: str) -> h.Node:
        if not foe.limit(track):
            return w.hint(f"Immune to {name} Hurt.")
        label = name.capitalize() + ", your call" * opponents.needs_gm_call(foe, track)
        action = tap(fights.hit, key, at, track, 1)
        return box(
            ".track",
            health.meter(label, foe.hurt(track), foe.limit(track)),
            w.button(f"1 {name} Hurt to {foe.name}", action, "plus", "bare outlined"),
        )

    return (
        w.hint("Out.") if foe.out else box(".tracks", [track_row(*each) for each in TRACKS.items()])
    )


def _opponents(form: Form) -> h.Node:
    def fields(path: str) -> h.Node:
        numbers = [
            (
                form.number(f"{name.capitalize()} Hurt", f"{path}.{track}"),
                form.number(f"{name.capitalize()} limit", f"{path}.{track}_limit"),
            )
            for track, name in TRACKS.items()
        ]
        ghostly = form.flag("Physical Hurt is the GM's call", f"{path}.ghostly")
        return box(".numbers", numbers), w.hint("A limit of 0 means immune."), ghostly

    cards = [
        parts.opponent(form, at, foe, _foe_tracks(form.key, at, foe), fields)
        for at, foe in enumerate(form.seat.holding(Table).opponents)
        if isinstance(foe, Foe)
    ]
    presets = box(
        ".row.even",
        w.button(f"Pack of {_PACK} rats", tap(bring_on, form.key, 0, _PACK), style="small"),
        [
            w.button(each.name, tap(bring_on, form.key, at, 1), style="small")
            for at, each in enumerate(PRESETS)
        ],
        w.button("Make one up", tap(parts.make_up_opponent, form.key), "pencil", "small"),
    )
    return w.card("Opponents", cards, w.hint("Bring on:"), presets)


def _planner(form: Form) -> h.Node:
    through = read.several(form.session.route.params, "through", GROUNDS)
    journey = {"through": ",".join(through)}

    def leading(seat: Seat) -> KidsRoll:
        kid = seat.holding(Kid)
        rules = ",".join(seat.game.known_rules(kid.rules))
        return read_roll(
            "travel", {**fill_choices(kid, "travel", journey), **journey, "rules": rules}
        )

    def risk(seat: Seat) -> tuple[Fraction, Fraction]:
        chances = odds(leading(seat))
        return chances["fail"] + chances["partial"], chances["fail"]

    leaders = [
        h.li[
            h.a(".forecast", href=href("roll", "kids", "travel", **{"as": seat.key, **journey}))[
                h.span(".more")[f"{seat.state.title} leads"], odds_bar(leading(seat))
            ]
        ]
        for seat in sorted(seats.party(form.seat), key=risk)
    ]
    grounds = w.pick_some("Where does it start, pass and end?", "through", GROUND_OPTIONS, through)
    return w.card(
        "Travel planner", grounds, h.ol("#leaders.stack", aria_label="Leaders, best first")[leaders]
    )
