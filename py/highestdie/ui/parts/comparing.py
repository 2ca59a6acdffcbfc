"""What a merge changes, and what it asks, in a player's words."""

import htpy as h

from highestdie.core import Entry, Game, State, merging
from highestdie.core.units import Units, units
from highestdie.exchange.news import label_of, news, worded
from highestdie.ui.kit import box, w
from highestdie.ui.state import Attributes, Seat, Session, intent, seats, tap


def question_card(
    game: Game,
    state: State,
    question: str,
    theirs: Units,
    ways: tuple[Attributes, Attributes],
    chosen: bool | None = None,
) -> h.Node:
    """One thing that both sides changed. `ways` keep ours and take theirs."""
    title = "Growth" if question == merging.GROWTH else label_of(state, question) or "A detail"
    ours = units(state)

    def side(values: Units) -> str:
        several = len(theirs) > 1 or question == merging.GROWTH
        said = (
            f"{label_of(state, u)} " * several + worded(game, state, u, values.get(u))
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
    party = seat.table.seated if seat.table and not seat.member else ()
    asking = {each.id for each in party if each.lineage.rivals}
    cards = [
        question_card(
            each.game,
            each.state,
            question,
            theirs,
            (tap(settle, each, question, False), tap(settle, each, question, True)),
        )
        for each in (seat, *(e for e in (seat.party if asking else ()) if e.key.member in asking))
        for question, theirs in merging.questions(seats.copy_in(session, each).lineage).items()
    ]
    return box("#questions.stack", cards, data_testid="preview" if cards else None)
