"""A hero's sheet, around its risk roll, and the downtime between episodes."""

import htpy as h

from highestdie.core import Lists, keyed
from highestdie.games.escapades import growth
from highestdie.games.escapades.hero import Downtime, Edge, Hero, edges
from highestdie.games.escapades.making import on_ladder
from highestdie.language import tr, translated
from highestdie.ui.games.escapades import harm
from highestdie.ui.kit import Form, box, forms, w
from highestdie.ui.parts.teaching import explained
from highestdie.ui.state import Attributes, Seat, Session, href, intent, seats, tap


def first(form: Form) -> h.Node:
    hero, seat = form.seat.holding(Hero), form.seat
    if hero.dead:
        return harm.memorial(form.session, seat, hero)
    entered = w.button(tr("I'm in"), tap(forms.put, seat, "entrance", ""), "check")
    return (
        hero.entrance
        and h.section(".card.happy")[
            h.h2[tr("Your entrance")], h.p[translated(hero.entrance)], entered
        ],
        _downtime(form, hero) if hero.downtime else None,
        _person(seat, hero),
        harm.harm_card(form, hero),
        _past(seat, hero),
        w.card(
            tr("Gear"),
            harm.gear_rows(seat, hero),
            box(
                ".folds.inner",
                w.fold(
                    "gear",
                    tr("Pick something up"),
                    form.adder(tr("Gear"), "gear", tr("What is it?")),
                ),
            ),
        ),
    )


def _tile(seat: Seat, group: str, edge: Edge) -> h.Node:
    label = f"{translated(edge.name)} d{edge.die}" if edge.die else translated(edge.name)
    to = harm.rolling_with(seat, group, edge.key)
    return (
        edge.name
        and h.a(".tile", href=to)[h.span(dir="auto")[label, " ", h.small[translated(edge.note)]]]
    )


def _person(seat: Seat, hero: Hero) -> h.Node:
    found = edges(hero)
    tiles = (
        *(_tile(seat, "applies", e) for e in found["applies"]),
        _tile(seat, "helps", found["helps"][0]),
    )
    return h.p(".label")[tr("Tap anything of yours to roll with it")], h.div(".tiles.roomy")[tiles]


def _past(seat: Seat, hero: Hero) -> h.Node:
    tiles = [
        _tile(seat, "helps", e) for e in edges(hero)["helps"] if e.key in keyed(hero.escapades)
    ]
    return w.card(
        tr("Escapades"),
        tiles,
        explained(
            seat.game,
            "past",
            (tr("Escapade"), tr("Help"), tr("Hindered"), tr("Risk"), "d6", tr("GM")),
        ),
    )


def second(form: Form) -> h.Node:
    hero, seat = form.seat.holding(Hero), form.seat
    if hero.dead:
        return w.card("", w.facts(hero.facts()))
    return _standing(seat, hero)


def sheet_move(hero: Hero) -> str:
    return "" if hero.dead else "risk"


def ladder(hero: Hero) -> h.Node:
    rungs = " < ".join(map(translated, hero.ladder))
    if hero.wealth.strip().lower() not in ("", *map(str.lower, hero.ladder)):
        return h.p(".caution")[
            tr(
                "“{wealth}” is not on the wealth ladder, so it can't grow. The ladder is: {rungs}.",
                wealth=hero.wealth,
                rungs=rungs,
            )
        ]
    return w.hint(
        tr(
            "Wealth is the coin that you can spend without thinking. Poorest first: "
            "{rungs}. Downtime can lift you one rung.",
            rungs=rungs,
        )
    )


def _standing(seat: Seat, hero: Hero) -> h.Node:
    return w.card(
        tr("Contacts"),
        w.bullets(tuple(map(translated, hero.contacts)), tr("Nobody yet.")),
        w.facts(((tr("Episode"), str(hero.episode)), (tr("Wealth"), translated(hero.wealth)))),
        ladder(hero),
        not hero.downtime
        and w.button(tr("End the episode"), tap(turn_episode, seat, True), "moon"),
    )


@intent
def turn_episode(session: Session, seat: Seat, ending: bool) -> None:
    rule = growth.end_episode if ending else growth.next_episode
    seats.play(session, seat, rule(seat.holding(Hero)))
    # The last roll, and what helped or hindered it, belong to the episode that is over.
    session.choose(dict.fromkeys(session.route.params))
    session.focus("downtime")


@intent
def learn(session: Session, seat: Seat, name: str, wealth: str, skill: str) -> None:
    seats.play(session, seat, growth.learn(seat.holding(Hero), name, wealth, skill))
    session.focus("downtime")


@intent
def raise_die(session: Session, seat: Seat, key: str) -> None:
    seats.play(session, seat, growth.raise_die(seat.holding(Hero), key))


@intent
def prosper(session: Session, seat: Seat) -> None:
    seats.play(session, seat, growth.prosper(seat.holding(Hero)))


def _option(label: str, action: Attributes, objection: str) -> h.Node:
    """A growth to tap, or the reason that it is not allowed."""
    if objection:
        return h.p(".hint.barred")[h.b[label], ": ", tr("Not allowed."), " ", objection]
    return w.button(label, action, style="wide")


def _occupations(seat: Seat, hero: Hero, lists: Lists) -> h.Node:
    offers = [
        (r.get("name", ""), on_ladder(r.get("wealth", ""), hero.ladder), r.get("skill", ""))
        for r in lists.rows("occupations")
    ]
    judged = [(growth.why_not_learn(hero, *offer[:2]), offer) for offer in offers]
    allowed = sum(not objection for objection, _ in judged)
    options = (
        _option(
            tr("Learn {offer}", offer=translated(offer[0])), tap(learn, seat, *offer), objection
        )
        for objection, offer in sorted(judged, key=lambda each: bool(each[0]))
    )
    return w.fold(
        "learn", tr("A new occupation ({allowed} open to you)", allowed=allowed), list(options)
    )


def _downtime(form: Form, hero: Hero) -> h.Node:
    seat = form.seat
    options: h.Node = w.hint(tr("You have grown. One growth is all that a downtime allows."))
    if hero.downtime is Downtime.OPEN:
        options = (
            w.hint(tr("Choose one way to grow. Culture never grows.")),
            (due := growth.growths_due(hero)) > 1
            and w.hint(tr("You have {due} growths to take.", due=due)),
            [
                _option(
                    tr("Raise {name} from d{die}", name=translated(each.name), die=each.die),
                    tap(raise_die, seat, key),
                    growth.why_not_raise(hero, key),
                )
                for key, each in keyed(hero.occupations).items()
            ],
            _option(
                tr("Get richer than {wealth}", wealth=translated(hero.wealth)),
                tap(prosper, seat),
                growth.why_not_prosper(hero),
            ),
            _occupations(seat, hero, seats.own_lists(form.session, form.seat.game, form.seat)),
        )
    label = tr("Start episode {episode}", episode=hero.episode + 1)
    if hero.downtime is Downtime.OPEN:
        label = tr("Start episode {episode} without growing", episode=hero.episode + 1)
    onward = w.button(label, tap(turn_episode, seat, False), "swords")
    keepsake = w.link(tr("Your keepsake"), href("keepsake", seat.key), "image", "plain")
    return h.section("#downtime.card.happy")[h.h2[tr("Downtime")], options, onward, keepsake]
