"""Injuries, gear, death and the replacement."""

from dataclasses import replace

import htpy as h
from markupsafe import Markup

from highestdie.core.dice import pick
from highestdie.games.escapades import harm
from highestdie.games.escapades.hero import Gear, Hero, Injury
from highestdie.ui import seats
from highestdie.ui import widgets as w
from highestdie.ui.forms import Form
from highestdie.ui.html import box, cached
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.session import Session


@intent
def injure(session: Session, key: str, serious: bool, draft: str, risk: str) -> None:
    name = session.draft(draft) or risk
    seats.play(session, key, Hero, lambda hero: harm.injure(hero, name, serious))
    session.set_draft(draft, "")


@intent
def mend(session: Session, key: str, how: str, at: int) -> None:
    rule = {"treat": harm.treat, "heal": harm.heal, "repair": harm.repair}[how]
    seats.play(session, key, Hero, lambda hero: rule(hero, at))


@intent
def give_up(session: Session, key: str, at: int, state: str) -> None:
    seats.play(session, key, Hero, lambda hero: harm.give_up_gear(hero, at, state))


@intent
def die(session: Session, key: str) -> None:
    seats.play(session, key, Hero, harm.die)
    session.go(href("sheet", key), replace=session.route.part(0) == "sheet")


@intent
def bring_replacement(session: Session, key: str) -> None:
    seat = seats.find(session, key)
    lists = seats.own_lists(session, seat.game, seat)
    entrance = pick(session.dice, lists.column("entrances"))
    made = seat._replace(state=seat.game.generate(session.dice, lists)).holding(Hero)
    hero = replace(
        made,
        rules=seat.state.rules,
        boundaries=seat.state.boundaries,
        entrance=entrance,
        episode=seat.holding(Hero).episode,
    )
    told = f"Takes the place of {seat.state.title}. {entrance}"
    session.go(href("sheet", seats.add_beside(session, seat, hero, told)))


def _injury_form(session: Session, key: str, draft: str, risk: str = "") -> Markup:
    """An injury takes the name of the risk that landed, unless another is typed."""
    draft = f"{draft}:{key}"
    return box(
        ".stack",
        w.draft_field(session, "Name the injury, if you like", draft, placeholder=risk),
        box(
            ".row.even",
            w.button("Take an injury", tap(injure, key, False, draft, risk), "bandage"),
            w.button("One that needs treatment", tap(injure, key, True, draft, risk)),
        ),
    )


def _gear_row(key: str, at: int, gear: Gear) -> h.Node:
    def action(label: str, attributes: dict[str, str]) -> h.Node:
        return w.button(label, {**attributes, "aria-label": f"{label}: {gear.name}"}, style="small")

    actions = {
        "": (
            action("Break", tap(give_up, key, at, "broken")),
            action("Lose", tap(give_up, key, at, "lost")),
        ),
        "broken": action("Repair", tap(mend, key, "repair", at)),
    }
    return _thing(gear.name, gear.state, actions.get(gear.state))


def _injury_row(key: str, at: int, injury: Injury) -> h.Node:
    how = "treat" if injury.care == "needs treatment" else "heal"
    action = {**tap(mend, key, how, at), "aria-label": f"{how.capitalize()}: {injury.name}"}
    return _thing(injury.name, injury.care, w.button(how.capitalize(), action, style="small"))


def _thing(name: str, mark: str, actions: h.Node) -> h.Node:
    return h.li(".thing")[h.span[h.bdi[name], mark and h.span(".badge")[mark]], actions]


def consequences(session: Session, key: str, hero: Hero, risk: str, lethal: bool) -> h.Node:
    """What a risk that has landed may cost."""
    return not hero.dead and (
        _injury_form(session, key, "cost", risk),
        lethal and w.row(w.button("The risk was death", tap(die, key), "skull", "danger")),
        _gear_instead(key, hero.gear),
    )


@cached
def _gear_instead(key: str, gear: tuple[Gear, ...]) -> h.Node:
    intact = [_gear_row(key, at, each) for at, each in enumerate(gear) if not each.state]
    return bool(intact) and w.fold("instead", "Break or lose gear instead", h.ul(".stack")[intact])


def harm_card(form: Form, hero: Hero) -> h.Node:
    return _harm_card(form.key, hero.injuries, _injury_form(form.session, form.key, "injury"))


@cached
def _harm_card(key: str, injuries: tuple[Injury, ...], new: Markup) -> h.Node:
    rows = [_injury_row(key, at, injury) for at, injury in enumerate(injuries)]
    death = w.button("This character dies", tap(die, key), "skull", "danger")
    return w.card(
        "Injuries",
        h.ul(".stack")[rows] if rows else w.hint("Not a scratch."),
        h.div(".folds.inner")[w.fold("harm", "Mark harm", new, death)],
    )


@cached
def gear_rows(key: str, gear: tuple[Gear, ...]) -> h.Node:
    rows = [_gear_row(key, at, each) for at, each in enumerate(gear)]
    return h.ul(".stack")[rows] if rows else w.hint("Nothing but your wits.")


def memorial(key: str, hero: Hero) -> h.Node:
    return h.section(".card.memorial")[
        h.p(".eyebrow")["In memory of"],
        h.h2(dir="auto")[hero.title],
        h.p[f"who fell in episode {hero.episode}"],
        w.button(
            "Bring in a replacement", tap(bring_replacement, key), "user-round", "primary wide"
        ),
        "." not in key and w.hint("If a GM has a copy of this sheet, share it again so they know."),
    ]
