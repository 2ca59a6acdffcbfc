"""What a game builds its table's play screen from."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import islice
from typing import TypeVar

import htpy as h

from highestdie.core.errors import RefusedError, RuleError
from highestdie.core.journal import Entry
from highestdie.core.state import Character
from highestdie.core.table import Opponent, Table
from highestdie.formats.posts import facts_post
from highestdie.ui import posting, seats, times
from highestdie.ui import widgets as w
from highestdie.ui.entries import entry_view, note_form
from highestdie.ui.forms import Form
from highestdie.ui.html import box
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session

_C = TypeVar("_C", bound=Character)


def play_party(
    session: Session, key: str, kind: type[_C], rule: Callable[[_C], tuple[_C, str]]
) -> None:
    """Apply a rule to everyone as one step. Whoever it is refused for is passed over, and named."""
    seat = seats.find(session, key)
    table = seat.holding(Table)
    if not table.party:
        raise RefusedError("Nobody is seated yet.")
    names_by_news: dict[str, list[str]] = {}
    for each, member in zip(seats.party(seat), table.party, strict=True):
        try:
            character, said = rule(each.holding(kind))
            table = table.changing(member, character, session.clock())
        except RuleError as refusal:
            said = str(refusal)
        names_by_news.setdefault(said, []).append(member.character.title)
    told = [f"{', '.join(names)}: {said}" for said, names in names_by_news.items()]
    seats.change(session, seat, table, Entry("\n".join(told)))
    session.toast = next(iter(names_by_news)) if len(told) == 1 else " ".join(told)


@intent
def hand_down(session: Session, key: str) -> None:
    table = seats.find(session, key).state

    def adopt(character: Character) -> tuple[Character, str]:
        adopted = replace(character, rules=table.rules, boundaries=table.boundaries)
        return adopted, "Now under the table's house rules and boundaries."

    play_party(session, key, Character, adopt)


def hand_down_button(form: Form) -> h.Node:
    """Offered while anyone at the table plays under other rules or boundaries."""
    table = form.seat.holding(Table)
    agreed = {(each.character.rules, each.character.boundaries) for each in table.party}
    return bool(agreed - {(table.rules, table.boundaries)}) and w.button(
        "Give the table's rules and boundaries to the party", tap(hand_down, form.key)
    )


def party(form: Form, glance: Callable[[Seat], h.Node]) -> h.Node:
    """Each member at a glance, with the age of the table's copy."""
    table = form.seat.holding(Table)

    def one(seat: Seat, received: int) -> h.Node:
        character = seat.holding(Character)
        age = "" if table.solo else f". Copy from {times.ago(form.session, received)}."
        return box(
            ".card.member",
            w.portrait(character.title, character.summary + age, href("sheet", seat.key)),
            character.rules != table.rules and w.hint("Plays under other house rules."),
            glance(seat),
            name="section",
        )

    if not table.party:
        invite = w.link(
            "Seat some players", href("table", form.key, "seat"), "users-round", "primary"
        )
        return w.card("The party", w.hint("Nobody is here yet."), invite)
    pairs = zip(seats.party(form.seat), table.party, strict=True)
    copies = "These are copies, and nothing syncs. Collect a player's link again to update one."
    return (
        [one(seat, member.received) for seat, member in pairs],
        not table.solo and w.hint(copies),
        hand_down_button(form),
    )


@intent
def jump(session: Session, part: str) -> None:
    session.ask("jump", part)


def screen(first: Mapping[str, h.Node], second: Mapping[str, h.Node]) -> h.Node:
    """Two columns of named parts. A phone shows one long one, with a button for each part."""

    def column(named: Mapping[str, h.Node]) -> h.Node:
        return [box(f"#part-{name.lower()}.stack", part) for name, part in named.items()]

    buttons = [
        w.button(name, tap(jump, f"part-{name.lower()}"), style="small")
        for name, part in {**first, **second}.items()
        if part
    ]
    dock = box(".dock.row.even.jumps", buttons, name="nav", aria_label="Parts of the table")
    return w.columns(column(first), column(second)), dock


def opponent(
    form: Form, at: int, foe: Opponent, shown: h.Node, fields: Callable[[str], h.Node]
) -> h.Node:
    """An opponent's card. Only the one being edited has its fields drawn."""
    path, editing = f"opponents.{at}", form.session.route.params.get("opponent") == str(at)
    toggle = tap(w.choose, "opponent", None if editing else str(at))
    top = box(
        ".line",
        h.h3(dir="auto")[foe.name or "Unnamed", foe.hidden and h.span(".badge")["Hidden"]],
        w.button(
            f"{'Finish' if editing else 'Edit'} {foe.name}",
            toggle,
            "check" if editing else "pencil",
            "bare",
        ),
        form.remover("Opponents", path),
    )
    if not editing:
        return box(
            ".stack.opponent",
            top,
            shown,
            w.facts((("Secret", foe.secret),)) if foe.secret else None,
        )
    secrets = (
        form.text("Secret, never posted", f"{path}.secret", 1),
        form.flag("Leave out of the status post", f"{path}.hidden"),
    )
    editor = box(".stack", form.text("Name", f"{path}.name"), fields(path), secrets)
    return box(".stack.opponent", top, editor)


@intent
def make_up_opponent(session: Session, key: str) -> None:
    seat = seats.find(session, key)
    table = seat.holding(Table)
    seats.change(
        session, seat, table.facing(seat.game.opponent("Someone")), Entry("An opponent appears.")
    )
    session.choose({"opponent": str(len(table.opponents))})
    session.ask("focus", f"f-opponents.{len(table.opponents)}.name")


@intent
def copy_status(session: Session, key: str) -> None:
    table = seats.find(session, key).holding(Table)
    facts = (
        *((each.character.title, each.character.status) for each in table.party),
        *((each.name, each.status) for each in table.opponents if not each.hidden),
    )
    session.ask("copy", facts_post(table.title, "How things stand", facts, posting.style(session)))


def story(form: Form, count: int) -> h.Node:
    """The latest entries, oldest first, with room for the next."""
    session, record = form.session, form.seat.record
    latest = list(islice((e for e in session.library.entries(record) if not e.struck), count))
    return w.card(
        "The story so far",
        h.ol(".journal")[
            [h.li[entry_view(session, each, named=True)] for each in reversed(latest)]
        ],
        note_form(session, form.key),
        posting.copier(session, "Copy a status post", tap(copy_status, form.key)),
    )
