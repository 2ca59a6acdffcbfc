"""Running Escapades, for a group or solo. The GM has no dice here."""

import htpy as h

from highestdie.core import Table, keyed
from highestdie.core import choices as read
from highestdie.games.escapades import growth
from highestdie.games.escapades.hero import Downtime, Hero
from highestdie.games.escapades.numbers import ADVICE, PRINCIPLES
from highestdie.games.escapades.opponents import Adversary, draw_adversary
from highestdie.ui.games.escapades import prompts
from highestdie.ui.kit import Form, box, w
from highestdie.ui.parts import handover, running
from highestdie.ui.state import Seat, Session, href, intent, seats, tap

_SIDES = ("motive", "risks", "obstacles")


def view(form: Form) -> h.Node:
    table = form.seat.holding(Table)
    party = running.party(form, lambda seat: _glance(seat.key, seat.holding(Hero), table.solo))
    threads = w.card("Open threads", form.lines("Threads", "threads", "A new thread"))
    resting = any(seat.holding(Hero).downtime for seat in form.seat.party)
    turn = (
        "Start the next episode"
        if resting
        else "End the episode" + " for everyone" * (not table.solo)
    )
    episode = bool(table.seated) and w.button(
        turn, tap(turn_episode, form.seat, not resting), "moon"
    )
    if table.solo:
        story = (running.story(form, 6), prompts.buttons(form.seat))
        return w.columns(story, (party, episode, threads, _opponents(form))), _solo_dock(form)
    principles = box(".folds", w.fold("principles", "The GM's principles", w.bullets(PRINCIPLES)))
    return running.screen(
        {
            "Advise": _advice(form),
            "Story": (running.story(form, 3), prompts.buttons(form.seat), principles),
        },
        {"Party": (party, episode), "Opponents": (_opponents(form), threads)},
    )


def _glance(key: str, hero: Hero, solo: bool) -> h.Node:
    facts = (
        ("Culture", f"{hero.culture} d{hero.culture_die}"),
        ("Occupation", "\n".join(f"{each.name} d{each.die}" for each in hero.occupations)),
        ("Trait", hero.trait),
        ("Escapades", "\n".join(each.title for each in hero.escapades)),
        ("Injuries", "\n".join(each.name for each in hero.injuries)),
    )
    way, style = "Your sheet" if solo else "Roll for them", "small"
    if hero.dead:
        way = "Open the memorial"
    elif hero.downtime is Downtime.OPEN:
        way, style = "Choose a growth", "primary"
    return w.facts(facts), w.link(way, href("sheet", key), style=style)


def _solo_dock(form: Form) -> h.Node:
    living = [seat.key for seat in form.seat.party if not seat.holding(Hero).dead]
    return bool(living) and box(
        ".dock.row.even",
        w.link("Ask the oracle", href("roll", "escapades", "oracle", **{"as": living[0]}), "eye"),
        w.link(
            "Take a risk",
            href("roll", "escapades", "risk", **{"as": living[0]}),
            "swords",
            "primary",
        ),
    )


@intent
def turn_episode(session: Session, seat: Seat, ending: bool) -> None:
    rule = growth.end_episode if ending else growth.next_episode
    seats.play(session, seat, seat.holding(Table).everyone(rule))


@intent
def advise(session: Session, seat: Seat, kind: str) -> None:
    session.choose({"advice": kind, "risk": None, "death": None})
    seats.play(session, seat, (seat.state, "The GM's advice: {}. {}".format(*ADVICE[kind])))


def _advice(form: Form) -> h.Node:
    session, params = form.session, form.session.route.params
    chips = (
        w.chip(label, params.get("advice") == kind, tap(advise, form.seat, kind))
        for kind, (label, _) in ADVICE.items()
    )
    call: h.Node = None
    if params.get("advice") == "risk":
        lethal = read.flag(params, "death")
        stakes = {"risk": params.get("risk", ""), "death": "1" * lethal}
        url = session.address + href(
            "roll", "escapades", "risk", rules=",".join(form.seat.state.rules), **stakes
        )
        here = [
            w.link(
                f"Roll here for {seat.state.title}",
                href("roll", "escapades", "risk", **{"as": seat.key, **stakes}),
                style="small",
            )
            for seat in form.seat.party
            if not seat.holding(Hero).dead
        ]
        call = (
            w.param_field(session, "The worst outcome", "risk"),
            w.row(w.toggle("Offer death as the risk", "death", lethal)),
            handover.offer_link(session, url, "Roll to avoid the risk"),
            box(".row.even", here),
        )
    return w.card("Advise on an action", w.group("What they want to do is", chips, "moves"), call)


@intent
def draw_opponent(session: Session, seat: Seat) -> None:
    table, lists = seat.holding(Table), seats.own_lists(session, seat.game, seat)
    foe = draw_adversary(session.dice, lists, table.opponents)
    seats.play(session, seat, (table.facing(session.dice, foe), f"Enter: {foe.name}."))


def _opponents(form: Form) -> h.Node:
    def fields(path: str) -> h.Node:
        return [form.text(side.capitalize(), f"{path}.{side}", 1) for side in _SIDES]

    cards = [
        running.opponent(
            form,
            key,
            foe,
            w.facts(tuple((s.capitalize(), getattr(foe, s)) for s in _SIDES)),
            fields,
        )
        for key, foe in keyed(form.seat.holding(Table).opponents).items()
        if isinstance(foe, Adversary)
    ]
    more = box(
        ".row.even",
        w.button("Draw an opponent", tap(draw_opponent, form.seat), "plus"),
        w.button("Write one", tap(running.make_up_opponent, form.seat), "pencil"),
    )
    return w.card("Opponents", cards, more)
