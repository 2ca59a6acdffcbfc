"""What a game builds its editor from: lines that can be rerolled, and house rules."""

from dataclasses import replace

import htpy as h
from markupsafe import Markup

from highestdie.core import Character, Entry
from highestdie.ui.kit import Form, box, w
from highestdie.ui.state import REPEATS, Seat, Session, intent, seats, tap


@intent
def reroll(session: Session, seat: Seat, label: str, line: str) -> None:
    before, lists = seat.holding(Character), seats.own_lists(session, seat.game, seat)
    tries = (seat.game.reroll(before, line, session.dice, lists) for _ in range(20))
    after = next((each for each in tries if each != before), before)
    seats.change(session, seat, after, Entry(f"{label}: rerolled.", private=True))


def rerollable(
    form: Form, label: str, line: str, *content: h.Node, beside: h.Node = None
) -> Markup:
    action = tap(reroll, form.seat, label, line) | REPEATS
    again = w.button(f"Reroll {label.lower()}", action, "dices", "bare")
    return box(".line", box(".stack", content), beside, again)


def text_line(form: Form, label: str, path: str, **more: str) -> Markup:
    return rerollable(form, label, path, form.text(label, path, 0, **more))


@intent
def switch_rule(session: Session, seat: Seat, rule: str) -> None:
    rules = tuple(sorted({*seat.state.rules} ^ {rule}))
    told = f"House rule {'on' if rule in rules else 'off'}: {seat.game.name_rules([rule])}."
    seats.change(session, seat, replace(seat.state, rules=rules), Entry(told, private=True))
    seats.remember_rules(session, seat.game, rules)


def house_rules(seat: Seat) -> h.Node:
    on = seat.state.rules
    chips = (
        w.chip(each.label, each.id in on, tap(switch_rule, seat, each.id), each.text)
        for each in seat.game.switches
    )
    title = f"House rules ({len(on)} on)" if on else "House rules"
    return w.fold("rules", title, w.group("Tap a rule to turn it on or off", chips, "list"))
