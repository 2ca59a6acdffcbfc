"""A hero's sheet, around its risk roll, and the downtime between episodes."""

import htpy as h

from highestdie.core.lists import Lists
from highestdie.games.escapades import growth
from highestdie.games.escapades.hero import Hero
from highestdie.ui import forms, seats
from highestdie.ui import widgets as w
from highestdie.ui.escapades import harm
from highestdie.ui.forms import Form
from highestdie.ui.html import box, cached
from highestdie.ui.intents import Attributes, intent, tap
from highestdie.ui.session import Session


def sheet(form: Form) -> tuple[h.Node, h.Node]:
    hero, key = form.seat.holding(Hero), form.key
    if hero.dead:
        return harm.memorial(key, hero), w.card("", w.facts(hero.facts()))
    entered = w.button("I'm in", tap(forms.put, key, "Entrance", "entrance", ""), "check")
    first = (
        hero.entrance
        and h.section(".card.happy")[h.h2["Your entrance"], h.p[hero.entrance], entered],
        _downtime(form, hero) if hero.downtime else None,
    )
    things = w.card(
        "Gear",
        harm.gear_rows(key, hero.gear),
        box(
            ".folds.inner",
            w.fold("gear", "Pick something up", form.adder("Gear", "gear", "What is it?", "name")),
        ),
    )
    return first, (harm.harm_card(form, hero), things, _standing(key, hero))


def sheet_move(hero: Hero) -> str:
    return "" if hero.dead else "risk"


@cached
def _standing(key: str, hero: Hero) -> h.Node:
    return w.card(
        "Contacts",
        w.bullets(hero.contacts, "Nobody yet."),
        w.facts((("Wealth", hero.wealth), ("Episode", str(hero.episode)))),
        not hero.downtime and w.button("End the episode", tap(turn_episode, key, True), "moon"),
    )


@intent
def turn_episode(session: Session, key: str, ending: bool) -> None:
    seats.play(session, key, Hero, growth.end_episode if ending else growth.next_episode)
    # The last roll, and what helped or hindered it, belong to the episode that is over.
    session.choose(dict.fromkeys(session.route.params))
    session.ask("focus", "downtime")


@intent
def learn(session: Session, key: str, name: str, wealth: str) -> None:
    seats.play(session, key, Hero, lambda hero: growth.learn(hero, name, wealth))
    session.ask("focus", "downtime")


@intent
def raise_die(session: Session, key: str, at: int) -> None:
    seats.play(session, key, Hero, lambda hero: growth.raise_die(hero, at))


@intent
def prosper(session: Session, key: str) -> None:
    seats.play(session, key, Hero, growth.prosper)


def _option(label: str, action: Attributes, objection: str) -> h.Node:
    """A growth to tap, or the reason that it is not allowed."""
    if objection:
        return h.p(".hint.barred")[h.b[label], f": not allowed. {objection}"]
    return w.button(label, action, style="wide")


def _occupations(key: str, hero: Hero, lists: Lists) -> h.Node:
    offers = [(row.get("name", ""), row.get("wealth", "")) for row in lists.rows("occupations")]
    judged = [(growth.why_not_learn(hero, *offer), offer) for offer in offers]
    allowed = sum(not objection for objection, _ in judged)
    options = (
        _option(f"Learn {name}", tap(learn, key, name, wealth), objection)
        for objection, (name, wealth) in sorted(judged, key=lambda each: bool(each[0]))
    )
    return w.fold("learn", f"A new occupation ({allowed} open to you)", list(options))


def _downtime(form: Form, hero: Hero) -> h.Node:
    key = form.key
    options: h.Node = w.hint("You have grown. One growth is all that a downtime allows.")
    if hero.downtime == "open":
        options = (
            w.hint("Choose one way to grow. Culture never grows."),
            [
                _option(
                    f"Raise {each.name} from d{each.die}",
                    tap(raise_die, key, at),
                    growth.why_not_raise(hero, at),
                )
                for at, each in enumerate(hero.occupations)
            ],
            _option(f"Rise above {hero.wealth}", tap(prosper, key), growth.why_not_prosper(hero)),
            _occupations(key, hero, seats.own_lists(form.session, form.seat.game, form.seat)),
        )
    label = f"Start episode {hero.episode + 1}" + " without growing" * (hero.downtime == "open")
    onward = w.button(label, tap(turn_episode, key, False), "swords")
    return h.section("#downtime.card.happy")[h.h2["Downtime"], options, onward]
