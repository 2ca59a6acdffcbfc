"""What a game builds its table's play screen from."""

from collections.abc import Callable, Mapping
from itertools import islice

import htpy as h

from highestdie.core import Audience, Character, Entry, Table
from highestdie.core.items import find
from highestdie.core.table import Opponent
from highestdie.exchange.privacy import seen_by
from highestdie.formats.posts import facts_post
from highestdie.ui.kit import Form, box, w
from highestdie.ui.parts import posting
from highestdie.ui.parts.entries import entry_view, note_form
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat, Session, href, intent, seats, tap, times


@intent
def hand_down(session: Session, seat: Seat) -> None:
    table, told = seat.holding(Table), "Now under the table's house rules and boundaries."
    step = table.everyone(lambda each: (each.playing_at(table, seat.key), told))
    seats.play(session, seat, step)


def hand_down_button(form: Form) -> h.Node:
    """Offered while anyone at the table plays under other rules or boundaries."""
    table = form.seat.holding(Table)
    party = [each.character for each in table.seated]
    astray = any(c.rules != table.rules or {*table.boundaries} - {*c.boundaries} for c in party)
    label = "Give the table's rules and boundaries to the party"
    return astray and w.button(label, tap(hand_down, form.seat))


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
            data_testid="member",
            **SCREENS[seat.game.id].attributes(character),
        )

    if not table.seated:
        invite = w.link(
            "Seat some players", href("table", form.seat.key, "seat"), "users-round", "primary"
        )
        return w.card("The party", w.hint("Nobody is here yet."), invite)
    pairs = zip(form.seat.party, table.seated, strict=True)
    copies = "These are copies, and nothing syncs. Collect a player's link again to update one."
    return (
        [one(seat, member.received) for seat, member in pairs],
        not table.solo and w.hint(copies),
        hand_down_button(form),
    )


@intent
def jump(session: Session, part: str) -> None:
    session.ask(lambda browser: browser.focus(part, at_top=True))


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
    form: Form, key: str, foe: Opponent, shown: h.Node, fields: Callable[[str], h.Node]
) -> h.Node:
    """An opponent's card. Only the one being edited has its fields drawn."""
    path, editing = f"opponents.{key}", form.session.route.params.get("opponent") == key
    toggle = tap(w.choose, "opponent", None if editing else key)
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
def make_up_opponent(session: Session, seat: Seat) -> None:
    table = seat.holding(Table).facing(session.dice, seat.game.opponent("Someone"))
    seats.change(session, seat, table, Entry("An opponent appears.", private=True))
    session.choose({"opponent": table.opponents[-1].key})
    session.focus(f"f-opponents.{table.opponents[-1].key}.name")


@intent
def copy_status(session: Session, seat: Seat) -> None:
    whole = seat.holding(Table)
    table = seen_by(Audience.PUBLIC, whole)
    facts = (
        *((each.character.title, each.character.status) for each in table.party),
        # Whether an opponent is out is plain to see, though their limits are not.
        *((each.name, find(whole.opponents, each.key).status) for each in table.opponents),
    )
    session.copy(facts_post(table.title, "How things stand", facts, posting.style(session)))


def story(form: Form, count: int) -> h.Node:
    """The latest entries, oldest first, with room for the next."""
    session, record = form.session, seats.record_of(form.session, form.seat.key)
    latest = list(islice((e for e in session.library.entries(record) if not e.struck), count))
    return w.card(
        "The story so far",
        h.ol(".journal")[
            [h.li[entry_view(session, each, named=True)] for each in reversed(latest)]
        ],
        note_form(session, form.seat),
        posting.copier(session, "Copy a status post", tap(copy_status, form.seat)),
    )
