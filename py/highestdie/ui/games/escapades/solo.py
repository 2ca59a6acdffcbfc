"""A solo hero's rolls: what each does to the episode, and paying what it costs."""

from dataclasses import replace

import htpy as h

from highestdie.core import Event, Table, keyed, leading, solo
from highestdie.core import choices as read
from highestdie.core.episode_events import Progressed
from highestdie.core.plots import Try
from highestdie.core.table import Told
from highestdie.core.throwing import Rolled
from highestdie.games.escapades import harm
from highestdie.games.escapades.events import SetBack, Settled
from highestdie.games.escapades.hero import Care, Hero, Wear
from highestdie.language import tr, translated
from highestdie.ui.kit import box, w
from highestdie.ui.parts import ending
from highestdie.ui.parts.ideas import draw_fresh
from highestdie.ui.state import Seat, Session, asking, intent, seats, tap
from highestdie.ui.state.asking import Asked, Shown
from highestdie.ui.state.session import Showing
from highestdie.wording.events import how_it_ended, sentence


def _table(session: Session, seat: Seat) -> Table:
    return seats.find(session, seat.key.record).holding(Table)


def _tell(session: Session, seat: Seat, told: Told, *, joined: bool) -> None:
    seats.tell(session, seat, told, joined=joined)
    if words := " ".join(sentence(each) for each in told[1] if not isinstance(each, Progressed)):
        session.announce(words)


def before_roll(session: Session, seat: Seat) -> None:
    table = _table(session, seat)
    solo.require_paid(table)
    if table.running:
        seats.tell(session, seat, solo.go_on(table))


def rolled(session: Session, seat: Seat, roll: Rolled) -> None:
    told = solo.after_roll(_table(session, seat), roll.result.outcome, roll.id, session.dice)
    _tell(session, seat, told, joined=True)


@intent
def go_on(session: Session, seat: Seat) -> None:
    _tell(session, seat, solo.go_on(_table(session, seat)), joined=False)
    session.choose({})
    session.focus("at-scene", at_top=True)


def _cost(session: Session, seat: Seat, shown: Shown | None) -> str:
    typed = session.draft(f"cost:{seat.key}").strip()
    return typed or (shown.rolled.choices.get("risk", "") if shown else "")


def _ready(session: Session, seat: Seat, shown: Shown | None) -> Try | None:
    """The adventure's own try, unless the player has named another risk or cost."""
    ready = _table(session, seat).needs_episode().try_in_hand
    return ready if ready and ready.risk and ready.risk == _cost(session, seat, shown) else None


def _pay(session: Session, seat: Seat, step: tuple[Hero, Event], *, bargain: bool = False) -> None:
    """The cost, and all that follows from it, is one step."""
    table, shown = _table(session, seat), asking.owed(session, seat)
    outcome, roll_id = shown.result.outcome if shown else "fail", table.needs_episode().owed
    solo.paid(table, outcome, bargain=bargain)
    takes_the_goal = outcome == "partial" and not bargain
    if takes_the_goal:
        seats.add_event(session, seat, Settled(about=roll_id))
    hero, cost = step
    seats.change(
        session,
        seats.find(session, seat.key),
        hero,
        replace(cost, about=roll_id),
        joined=takes_the_goal,
    )
    _tell(session, seat, solo.paid(_table(session, seat), outcome, bargain=bargain), joined=True)
    session.set_draft(f"cost:{seat.key}", "")
    session.choose({}, Showing(seat.key.record, shown.n) if shown else None)


@intent
def take_setback(session: Session, seat: Seat) -> None:
    cost = _cost(session, seat, asking.owed(session, seat))
    _pay(session, seat, (seat.holding(Hero), SetBack(cost)))


@intent
def take_injury(session: Session, seat: Seat, care: Care) -> None:
    shown, hero = asking.owed(session, seat), seat.holding(Hero)
    name = ready.injury if (ready := _ready(session, seat, shown)) else _cost(session, seat, shown)
    injured, event = harm.injure(hero, name, care)
    is_the_same = any(each.name == name and each.care == care for each in hero.injuries)
    _pay(session, seat, (hero if is_the_same else injured, event))


@intent
def give_up_gear(session: Session, seat: Seat, key: str, state: Wear) -> None:
    _pay(session, seat, harm.wear(seat.holding(Hero), key, state))


@intent
def die(session: Session, seat: Seat) -> None:
    _pay(session, seat, harm.die(seat.holding(Hero)))


@intent
def bargain(session: Session, seat: Seat) -> None:
    lesser = _cost(session, seat, None) or draw_fresh(session, seat, "lesser-risks")[0]
    _pay(session, seat, (seat.holding(Hero), Settled(True, lesser)), bargain=True)


def other_ways_to_pay(session: Session, seat: Seat, shown: Shown) -> h.Node:
    if _table(session, seat).needs_episode().owed != shown.rolled.id:
        return None
    gear = [
        h.li(".thing")[
            h.bdi[translated(each.name)],
            [
                w.button(
                    label,
                    tap(give_up_gear, seat, key, state)
                    | {"aria-label": f"{label}: {translated(each.name)}"},
                    style="small",
                )
                for label, state in ((tr("Break"), Wear.BROKEN), (tr("Lose"), Wear.LOST))
            ],
        ]
        for key, each in keyed(seat.holding(Hero).gear).items()
        if not each.state
    ]
    risk = shown.rolled.choices.get("risk", "")
    return w.fold(
        "instead",
        tr("Pay with gear, or name the cost"),
        w.draft_field(
            session, tr("What did it cost?"), f"cost:{seat.key}", placeholder=translated(risk)
        ),
        w.button(tr("An injury that needs treatment"), tap(take_injury, seat, Care.UNTREATED)),
        bool(gear) and h.ul(".stack")[gear],
    )


def _last_warning(table: Table, outcome: str) -> str:
    if solo.loses_by_paying(table, outcome, bargain=False):
        return tr("However you pay, the clock is full and the episode is lost.")
    if outcome == "partial" and solo.loses_by_paying(table, outcome, bargain=True):
        return tr("Half is not enough now: it would lose the episode.")
    return ""


def _paying(session: Session, seat: Seat) -> h.Node:
    shown = asking.owed(session, seat)
    is_mixed, cost = shown and shown.result.outcome == "partial", _cost(session, seat, shown)
    is_lethal = shown and read.flag(shown.rolled.choices, "death")
    ready = _ready(session, seat, shown)
    ways = (
        not (ready and ready.injury)
        and w.button(tr("Take the setback"), tap(take_setback, seat), style="primary"),
        not (ready and not ready.injury)
        and w.button(tr("Take the injury"), tap(take_injury, seat, Care.TIME), style="primary"),
    )
    lead = (
        (tr("You can have the goal, at a cost.") + " ") if is_mixed else (tr("It costs you.") + " ")
    )
    warning = _last_warning(_table(session, seat), "partial" if is_mixed else "fail")
    return (
        h.p(".at-stake", dir="auto")[h.b[lead], translated(cost)],
        warning and h.p(".at-stake")[h.b[warning]],
        box(
            ".row.even.paying",
            w.button(tr("The risk was death"), tap(die, seat), "skull", "danger")
            if is_lethal
            else ways,
            bool(is_mixed) and w.button(tr("Get half, and pay less"), tap(bargain, seat)),
        ),
    )


def dock(session: Session, asked: Asked) -> h.Node:
    if not (seat := asked.seat):
        return None
    table = _table(session, seat)
    planned, step = leading.in_hand(table), None
    if table.needs_episode().owed:
        return box("#dock.dock.next", _paying(session, seat))
    if not planned:
        step = w.button(tr("Finish the episode"), tap(ending.end, seat.host), "flag", "primary")
        verdict = h.p(".at-stake")[h.b[how_it_ended(table.needs_episode())]]
        return box("#dock.dock.next", verdict, box(".row.even", step))
    if not leading.was_opened(table, planned):
        step = w.button(tr("On to the next scene"), tap(go_on, seat), "chevron-right", "primary")
    return step and box("#dock.dock.next", box(".row.even", step))
