"""What a merge changes, and what it asks, in a player's words."""

from typing import Any

import htpy as h

from highestdie.core import Entry, Game, State, Table, merging
from highestdie.core.units import PARTY, Units, field_of, units
from highestdie.ui.kit import box, w
from highestdie.ui.state import Attributes, Seat, Session, intent, seats, tap


def _label(state: State, unit: str) -> str:
    name = field_of(unit)
    return state.labels.get(name, name.replace("_", " ").capitalize())


def _worded(game: Game, state: State, unit: str, value: Any) -> str:
    name, _, key = unit.partition("/")
    if name == PARTY:
        member = state.member(key) if isinstance(state, Table) else None
        return member.character.title if member and value else "nothing"
    if name == "lists":
        title = next((each.title for each in game.lists if each.id == key), key)
        return f"{title}: {len(value):,} of your own" if isinstance(value, list) else "nothing"
    if isinstance(value, dict):
        first, *marks = [
            state.worded(k, v) for k, v in value.items() if v and type(v) in (str, int)
        ] or [""]
        return f"{first} ({', '.join(marks)})" if marks else first
    if isinstance(value, list):
        return ", ".join(map(str, value))
    text = game.name_rules([str(value)]) if name == "rules" else state.worded(name, value)
    return "nothing" if value is None else text or "nothing"


def news(game: Game, before: State, after: State) -> list[str]:
    """Each change that a player would notice, such as “Physical Hurt 0 → 1”."""
    changed, old, new, told = merging.differing(before, after), units(before), units(after), []
    for unit in {**new, **old}:
        if unit in changed and (label := _label(after, unit)):
            was, now = (_worded(game, after, unit, each.get(unit))[:200] for each in (old, new))
            if unit not in old or unit not in new:
                told.append(f"{label} added: {now}" if unit in new else f"{label} removed: {was}")
            else:
                told.append(f"{label} {was} → {now}")
    return told


def question_card(
    game: Game,
    state: State,
    question: str,
    theirs: Units,
    ways: tuple[Attributes, Attributes],
    chosen: bool | None = None,
) -> h.Node:
    """One thing that both sides changed. `ways` keep ours and take theirs."""
    title = "Growth" if question == merging.GROWTH else _label(state, question) or "A detail"
    ours = units(state)

    def side(values: Units) -> str:
        several = len(theirs) > 1 or question == merging.GROWTH
        said = (
            f"{_label(state, u)} " * several + _worded(game, state, u, values.get(u))
            for u in theirs
        )
        return "; ".join(said)[:400]

    options = (("Keep mine", ours, False), ("Take theirs", theirs, True))
    chips = (w.chip(text, chosen is way, ways[way], side(values)) for text, values, way in options)
    return box(
        ".card.asking",
        h.h2(dir="auto")[f"{state.title}: {title}"],
        w.group("It was changed on both phones. Which is right?", chips, "pairs"),
        name="section",
        data_testid="conflict",
    )


@intent
def settle(session: Session, seat: Seat, question: str, theirs: bool) -> None:
    before, record = seats.copy_in(session, seat), seats.record_of(session, seat.key)
    after = merging.answer(seat.game, before, question, theirs=theirs)
    told = "; ".join(news(seat.game, before.state, after.state)) or "Kept as it is here"
    session.toast = f"Settled. {told}."
    entry = Entry(session.toast[:2000], who=seat.state.title, private=True)
    session.library.commit(record, seats.with_copy(record, seat, after), entry)


def open_questions(session: Session, seat: Seat) -> h.Node:
    """What is still to be settled for a seat, and for a table's whole party."""
    cards = [
        question_card(
            each.game,
            each.state,
            question,
            theirs,
            (tap(settle, each, question, False), tap(settle, each, question, True)),
        )
        for each in (seat, *(() if seat.member else seat.party))
        for question, theirs in merging.questions(seats.copy_in(session, each).lineage).items()
    ]
    return box("#questions.stack", cards, data_testid="preview" if cards else None)
