"""Ideas for the GM or a solo player, and the oracle where they sit."""

from typing import NamedTuple

from markupsafe import Markup

from highestdie.core import Entry, EntryKind
from highestdie.core.rolls import throw
from highestdie.core.schema import MOST_LINE
from highestdie.games.escapades.numbers import OPEN_QUESTIONS
from highestdie.ui.kit import box, w
from highestdie.ui.parts.ideas import draw_fresh, prompt, tell
from highestdie.ui.state import Seat, Session, intent, tap

ESCALATE = ("Escalate", "escalations", "The pressure rises:")
SCENERY = ("Add scenery", "scenery", "Nearby:")


class Offered(NamedTuple):
    """Lesser risks to choose from."""

    risks: tuple[str, ...]


@intent
def offer_lesser_risks(session: Session, seat: Seat) -> None:
    session.hold(Offered(tuple(draw_fresh(session, seat, "lesser-risks", 3))))


@intent
def ask_oracle(session: Session, seat: Seat) -> None:
    question = session.route.params.get("question", "")
    choices = {"rules": ",".join(seat.game.known_rules(seat.state.rules)), "question": question}
    choices = {name: text[:MOST_LINE] for name, text in choices.items() if text}
    result = throw(seat.game.roll("oracle", choices), session.dice)
    details = seat.game.said(None, "oracle", choices)
    if result.facts["surprise"] == "true":
        details += (f"Surprise: {draw_fresh(session, seat, 'details')[0]}"[:MOST_LINE],)
    entry = Entry(kind=EntryKind.ROLL, result=result, details=details, move="oracle")
    spoken = (result.headline, result.story.removeprefix("…"), *details[bool(question) :])
    tell(session, seat, entry, " ".join(spoken))
    session.choose({"question": None})


@intent
def ask_openly(session: Session, seat: Seat, word: str) -> None:
    question = session.route.params.get("question", "").strip() or f"{word.capitalize()}?"
    prompt(session, seat, word, question)
    session.choose({"question": None})


def oracle(session: Session, seat: Seat) -> Markup:
    asking_it = tap(ask_oracle, seat) | {"data-key": "o"}
    buttons = [
        w.button(f"{word.capitalize()}?", tap(ask_openly, seat, word), style="small")
        for word in OPEN_QUESTIONS
    ]
    return box(
        ".stack.oracle",
        w.param_field(session, "Ask the oracle, in words if you like", "question"),
        box(".row.even", w.button("Yes or no?", asking_it, "eye"), buttons),
    )
