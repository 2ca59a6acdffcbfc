"""Running Escapades, for a group or solo. The GM has no dice here."""

from dataclasses import replace

import htpy as h

from highestdie.core import choices as read
from highestdie.core.dealing import ready_character
from highestdie.core.dice import pick
from highestdie.core.journal import Entry
from highestdie.core.schema import MOST_NAME
from highestdie.core.table import Table, new_member
from highestdie.games.escapades import growth
from highestdie.games.escapades.hero import Hero
from highestdie.games.escapades.numbers import ADVICE, PRINCIPLES
from highestdie.games.escapades.opponents import Adversary, draw_adversary
from highestdie.ui import seats, sharing
from highestdie.ui import widgets as w
from highestdie.ui.escapades import prompts
from highestdie.ui.forms import Form
from highestdie.ui.html import box, cached
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.session import Session
from highestdie.ui.table import parts

_SIDES = ("motive", "risks", "obstacles")


def view(form: Form) -> h.Node:
    table, key = form.seat.holding(Table), form.key
    party = parts.party(form, lambda seat: _glance(seat.key, seat.holding(Hero), table.solo))
    threads = w.card("Open threads", form.lines("Threads", "threads", "A new thread"))
    resting = any(seat.holding(Hero).downtime for seat in seats.party(form.seat))
    turn = (
        "Start the next episode"
        if resting
        else "End the episode" + " for everyone" * (not table.solo)
    )
    episode = bool(table.party) and w.button(turn, tap(turn_episode, key, not resting), "moon")
    if table.solo:
        story = (parts.story(form, 6), prompts.buttons(key))
        return w.columns(story, (party, episode, threads, _opponents(form))), _solo_dock(form)
    principles = box(".folds", w.fold("principles", "The GM's principles", w.bullets(PRINCIPLES)))
    return parts.screen(
        {
            "Advise": _advice(form),
            "Story": (parts.story(form, 3), prompts.buttons(key), principles),
        },
        {"Party": (party, episode), "Opponents": (_opponents(form), threads)},
    )


@cached
def _glance(key: str, hero: Hero, solo: bool) -> h.Node:
    facts = {**dict(hero.facts()), "Escapades": "\n".join(each.title for each in hero.escapades)}
    hooks = ("Culture", "Occupation", "Trait", "Escapades", "Injuries")
    way, style = "Your sheet" if solo else "Roll for them", "small"
    if hero.dead:
        way = "Open the memorial"
    elif hero.downtime == "open":
        way, style = "Choose a growth", "primary"
    return (
        w.facts(tuple((label, facts[label]) for label in hooks)),
        w.link(way, href("sheet", key), style=style),
    )


def _solo_dock(form: Form) -> h.Node:
    living = [seat.key for seat in seats.party(form.seat) if not seat.holding(Hero).dead]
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


def begin_solo(session: Session, key: str) -> None:
    """A hero, an opponent and an opening situation."""
    seat = seats.find(session, key)
    table, lists, dice = (
        seat.holding(Table),
        seats.own_lists(session, seat.game, seat),
        session.dice,
    )
    hero, foe = ready_character(seat.game, table, dice, lists), draw_adversary(dice, lists, ())
    member = new_member(hero, dice, session.clock())
    table = table.seating(member).facing(foe)
    table = replace(
        table, name=f"The tale of {hero.title}"[:MOST_NAME], threads=(f"{foe.name}: why now?",)
    )
    opening = (
        f"You are {hero.title}, {hero.summary}. {pick(dice, lists.column('openings'))}",
        f"In your way: {foe.name}." + f" Motive: {foe.motive}." * bool(foe.motive),
    )
    seats.change(session, seat, table, Entry("\n".join(opening), "note"))
    session.library.mark_scene(session.library.need(key), "Play begins")
    session.set_setting("sheet", f"{key}.{member.id}")


@intent
def turn_episode(session: Session, key: str, ending: bool) -> None:
    parts.play_party(session, key, Hero, growth.end_episode if ending else growth.next_episode)


@intent
def advise(session: Session, key: str, kind: str) -> None:
    session.choose({"advice": kind, "risk": None, "death": None})
    told = "The GM's advice: {}. {}".format(*ADVICE[kind])
    seats.play(session, key, Table, lambda table: (table, told))


def _advice(form: Form) -> h.Node:
    session, key = form.session, form.key
    params = session.route.params
    chips = (
        w.chip(label, params.get("advice") == kind, tap(advise, key, kind))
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
            for seat in seats.party(form.seat)
            if not seat.holding(Hero).dead
        ]
        call = (
            w.param_field(session, "The worst outcome", "risk"),
            w.row(w.toggle("Offer death as the risk", "death", lethal)),
            sharing.offer_link(session, url, "Roll to avoid the risk"),
            box(".row.even", here),
        )
    return w.card("Advise on an action", w.group("What they want to do is", chips, "moves"), call)


@intent
def draw_opponent(session: Session, key: str) -> None:
    seat = seats.find(session, key)
    lists = seats.own_lists(session, seat.game, seat)
    foe = draw_adversary(session.dice, lists, seat.holding(Table).opponents)
    seats.play(session, key, Table, lambda table: (table.facing(foe), f"Enter: {foe.name}."))


def _opponents(form: Form) -> h.Node:
    def fields(path: str) -> h.Node:
        return [form.text(side.capitalize(), f"{path}.{side}", 1) for side in _SIDES]

    cards = [
        parts.opponent(
            form, at, foe, w.facts(tuple((s.capitalize(), getattr(foe, s)) for s in _SIDES)), fields
        )
        for at, foe in enumerate(form.seat.holding(Table).opponents)
        if isinstance(foe, Adversary)
    ]
    more = box(
        ".row.even",
        w.button("Draw an opponent", tap(draw_opponent, form.key), "plus"),
        w.button("Write one", tap(parts.make_up_opponent, form.key), "pencil"),
    )
    return w.card("Opponents", cards, more)
