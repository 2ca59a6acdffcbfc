"""From a link's parameters to a roll, and from its result to the journal."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from highestdie.core.choices import Choices
from highestdie.core.game import Game
from highestdie.core.journal import Entry
from highestdie.core.rolls import Result, Roll
from highestdie.ui import seats
from highestdie.ui.results import spoken
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session

NOBODY = "none"


@dataclass(frozen=True)
class Asked:
    """A roll as a screen asks for it."""

    game: Game
    move: str
    choices: Choices
    """What was given, with the rest filled in from the character."""
    seat: Seat | None = None

    @cached_property
    def roll(self) -> Roll:
        return self.game.roll(self.move, self.choices)


class Shown(NamedTuple):
    """The result on screen, and the entries that have followed it."""

    entry: Entry
    since: Sequence[Entry]
    where: str


def ask(session: Session, game: Game, move: str, given: Choices) -> Asked:
    """Fill in what a link leaves out. One with dice must look the same to every reader."""
    given = {name: value for name, value in given.items() if value}
    if "dice" in given or move not in game.moves:
        return Asked(game, move, given)
    who = given.get("as")
    named = seats.find(session, who) if who and who != NOBODY else None
    keeper = named or seats.active(session, game)
    seat = None if who == NOBODY else keeper
    rules = game.known_rules(keeper.state.rules) if keeper else seats.last_rules(session, game)
    own = game.fill_choices(seat.holding(game.character), move, given) if seat else {}
    return Asked(game, move, {"rules": ",".join(rules), **own, **given}, seat)


def keeper(session: Session, asked: Asked) -> Seat:
    """Whose journal a roll goes into."""
    return asked.seat or seats.of(session.library.loose(asked.game.id))


def record(session: Session, asked: Asked, entry: Entry, where: str = "") -> None:
    """Put a roll in its journal and on the screen."""
    seat = keeper(session, asked)
    entry = seats.change(session, seat, seat.state, entry)
    session.choose({"dice": None}, shown=f"{seat.record.id} {entry.n} {where}")
    if entry.result:
        session.ask("reveal", spoken(entry.result))


def rolled(result: Result, *, typed: bool = False, details: tuple[str, ...] = ()) -> Entry:
    return Entry(kind="roll", result=result, typed=typed, details=details)


def shown(session: Session) -> Shown | None:
    """The result that this screen last rolled, unless it has been undone."""
    record_id, number, where, *_ = [*session.shown.split(" "), "", ""]
    record = session.library.record(record_id) if number.isdecimal() else None
    entry = record and session.library.entry(record_id, int(number))
    if not record or not entry or entry.struck or not entry.result:
        return None
    later = islice(session.library.entries(record, before=entry.n + 12), 12)
    since = [each for each in takewhile(lambda each: each.n > entry.n, later) if not each.struck]
    return Shown(entry, list(takewhile(lambda each: not each.result, reversed(since))), where)
