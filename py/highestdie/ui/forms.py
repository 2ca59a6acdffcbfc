"""Fields bound to a seat's state. Every keystroke is checked, saved and journalled."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import htpy as h
from markupsafe import Markup

from highestdie.core.errors import RefusedError
from highestdie.core.journal import Entry
from highestdie.core.schema import Data, decode, encode
from highestdie.core.state import Character
from highestdie.core.table import Table
from highestdie.formats.records import state_types
from highestdie.ui import seats
from highestdie.ui import widgets as w
from highestdie.ui.html import box, cached
from highestdie.ui.intents import intent, submit, tap, typing
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session


def _steps(path: str) -> list[str | int]:
    """A path such as `gear.2.name`, as keys and positions."""
    return [int(step) if step.isdecimal() else step for step in path.split(".")]


def _at(plain: Any, steps: Sequence[str | int]) -> Any:
    try:
        for step in steps:
            plain = vars(plain) if isinstance(plain, Data) else plain
            plain = plain.get(step, "") if isinstance(plain, dict) else plain[step]
    except (IndexError, TypeError):
        raise RefusedError(
            "That line is no longer there. Another tab may have removed it."
        ) from None
    return plain


def _shortened(value: object) -> str:
    text = " ".join(str(value).split())
    return text if len(text) <= 60 else f"{text[:59]}…"


def _store(session: Session, seat: Seat, plain: Any, entry: Entry) -> None:
    state = decode(type(seat.state), plain, state_types(seat.record.kind, seat.record.game))
    seats.change(session, seat, state.edited_from(seat.state), entry)


@intent
def put(session: Session, key: str, label: str, path: str, value: object) -> None:
    seat = seats.find(session, key)
    plain, steps = encode(seat.state), _steps(path)
    if _at(plain, steps) != value:
        _at(plain, steps[:-1])[steps[-1]] = value
        shown = ("no", "yes")[value] if isinstance(value, bool) else _shortened(value)
        # Notes are private, and a journal can be posted.
        private = steps[-1] in ("notes", "secret")
        told = "Edited the notes." if private else f"{label}: {shown or '(blank)'}"
        _store(session, seat, plain, Entry(told, topic=f"{key}:{path}"))


@intent
def type_in(session: Session, key: str, label: str, path: str, text: str) -> None:
    """Text that can't be accepted is refused, but stays in its field to be put right."""
    now = _at(seats.find(session, key).state, _steps(path))
    name, value = f"field:{key}:{path}", text.strip().replace(",", "").replace("\u2212", "-")
    try:
        if not isinstance(now, int):
            put(session, key, label, path, text)
        elif re.fullmatch(r"[+-]?\d{1,9}", value):
            put(session, key, label, path, int(value))
        else:
            raise RefusedError(f"{label} takes a whole number." if value.strip("+-") else "")
    except RefusedError:
        session.set_draft(name, json.dumps([now, text]))
        raise
    session.set_draft(name, "")


@intent
def append(session: Session, key: str, label: str, path: str, item: object) -> None:
    seat = seats.find(session, key)
    plain = encode(seat.state)
    _at(plain, _steps(path)).append(item)
    _store(session, seat, plain, Entry(f"{label}: added {_named(item)}"))


@intent
def append_typed(session: Session, key: str, label: str, path: str, field: str) -> None:
    name = f"add:{key}:{path}:{field}"
    if not (text := session.draft(name).strip()):
        raise RefusedError("Type something to add first.")
    append(session, key, label, path, {field: text} if field else text)
    session.set_draft(name, "")


def append_all_typed(session: Session, key: str) -> None:
    """Add whatever was typed for a list and left there, with no tap on Add."""
    start = f"draft:add:{key}:"
    for name in session.store.names(start):
        path, _, field = name.removeprefix(start).partition(":")
        if (session.store.get(name) or "").strip():
            append_typed(session, key, path.capitalize(), path, field)


@intent
def remove(session: Session, key: str, label: str, path: str) -> None:
    seat = seats.find(session, key)
    plain, steps = encode(seat.state), _steps(path)
    session.toast = f"{label}: removed {_named(_at(plain, steps))}"
    del _at(plain, steps[:-1])[steps[-1]]
    _store(session, seat, plain, Entry(session.toast))


def _named(item: object) -> str:
    return _shortened(item.get("name") or item.get("title", "") if isinstance(item, dict) else item)


@intent
def reroll(session: Session, key: str, label: str, line: str) -> None:
    seat = seats.find(session, key)
    before, lists = seat.holding(Character), seats.own_lists(session, seat.game, seat)
    tries = (seat.game.reroll(before, line, session.dice, lists) for _ in range(20))
    after = next((each for each in tries if each != before), before)
    seats.change(session, seat, after, Entry(f"{label}: rerolled."))


@intent
def switch_rule(session: Session, key: str, rule: str) -> None:
    seat = seats.find(session, key)
    rules = tuple(sorted({*seat.state.rules} ^ {rule}))
    label = next(each.label for each in seat.game.switches if each.id == rule)
    told = f"House rule {'on' if rule in rules else 'off'}: {label}."
    state = replace(seat.state, rules=rules)
    if isinstance(seat.state, Table):
        state = seat.state.ruled_by(rules, session.clock())
    seats.change(session, seat, state, Entry(told))
    seats.remember_rules(session, seat.game, rules)


@cached
def _adder(key: str, label: str, path: str, field: str, typed: Markup) -> h.Node:
    add = w.button("Add", {"type": "submit", "aria-label": f"Add to {label.lower()}"}, "plus")
    return h.form(".entry", submit(append_typed, key, label, path, field))[typed, add]


class Form:
    """Draws the fields of one seat."""

    def __init__(self, session: Session, seat: Seat) -> None:
        self.session = session
        self.seat = seat
        self.key = seat.key

    def value(self, path: str) -> Any:
        return encode(_at(self.seat.state, _steps(path)))

    def _shown(self, path: str) -> str:
        value = self.value(path)
        if draft := self.session.draft(f"field:{self.key}:{path}"):
            with suppress(ValueError, TypeError):
                refused_over, text = json.loads(draft)
                value = text if refused_over == value else value
        return str(value)

    def text(self, label: str, path: str, rows: int = 0, **more: str) -> Markup:
        action = typing(type_in, self.key, label, path)
        return w.text_field(label, self._shown(path), action, rows=rows, id=f"f-{path}", **more)

    def rerollable(self, label: str, line: str, *content: h.Node, beside: h.Node = None) -> Markup:
        """A line with its reroll button."""
        again = w.button(
            f"Reroll {label.lower()}", tap(reroll, self.key, label, line), "dices", "bare"
        )
        return box(".line", box(".stack", content), beside, again)

    def line(self, label: str, path: str, rows: int = 0, **more: str) -> Markup:
        return self.rerollable(label, path, self.text(label, path, rows, **more))

    def number(self, label: str, path: str) -> Markup:
        def step(name: str, by: int) -> Markup:
            action = tap(put, self.key, label, path, self.value(path) + by)
            return w.button(f"{label}: one {name}", action, "plus" if by > 0 else "minus", "bare")

        field = self.text(label, path, inputmode="numeric")
        return box(".stepper", step("less", -1), field, step("more", 1))

    def flag(self, label: str, path: str) -> Markup:
        return w.chip(
            label, self.value(path), tap(put, self.key, label, path, not self.value(path))
        )

    def choice(
        self, label: str, path: str, options: Sequence[tuple[Any, str]], style: str
    ) -> Markup:
        now = self.value(path)
        chips = (w.chip(text, v == now, tap(put, self.key, label, path, v)) for v, text in options)
        return w.group(label, chips, style)

    def remover(self, label: str, path: str) -> Markup:
        name = f"Remove {_named(self.value(path)) or 'this line'}"
        return w.button(name, tap(remove, self.key, label, path), "trash-2", "bare")

    def adder(self, label: str, path: str, prompt: str, field: str = "") -> Markup:
        typed = w.draft_field(self.session, prompt, f"add:{self.key}:{path}:{field}")
        return _adder(self.key, label, path, field, typed)

    def lines(self, label: str, path: str, prompt: str, field: str = "") -> h.Node:
        """An editable list of texts, or of things named by one `field`."""
        rows = [
            box(
                ".line.listed",
                self.text(f"{label} {at + 1}", f"{path}.{at}.{field}".rstrip("."), 1),
                self.remover(label, f"{path}.{at}"),
            )
            for at in range(len(self.value(path)))
        ]
        return rows, self.adder(label, path, prompt, field)

    def house_rules(self) -> h.Node:
        on = self.seat.state.rules
        chips = (
            w.chip(each.label, each.id in on, tap(switch_rule, self.key, each.id), each.text)
            for each in self.seat.game.switches
        )
        title = f"House rules ({len(on)} on)" if on else "House rules"
        return w.fold("rules", title, w.group("Tap a rule to turn it on or off", chips, "list"))
