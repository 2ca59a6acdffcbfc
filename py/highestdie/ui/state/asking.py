"""From a link's parameters to a roll, and from its result to the journal."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from highestdie.core import Choices, Entry, EntryKind, Game, Result, Roll
from highestdie.ui.state import seats
from highestdie.ui.state.seats import Seat
from highestdie.ui.state.session import Session, Showing

NOBODY = "none"


@dataclass(frozen=True)
class Asked:
    """A roll as a screen asks for it."""

    game: Game
    move: str
    choices: Choices = field(hash=False)
    """What was given, with the rest filled in from the character."""
    seat: Seat | None = None

    @property
    def roll(self) -> Roll:
        return _roll(self.game, self.move, *self.choices.items())


@lru_cache(maxsize=64)
def _roll(game: Game, move: str, *choices: tuple[str, str]) -> Roll:
    """A tap asks for the same roll to throw it and again to draw it."""
    return game.roll(move, dict(choices))


class Shown(NamedTuple):
    """The result on screen, and the entries that have followed it."""

    entry: Entry
    result: Result
    since: Sequence[Entry]

    @property
    def marks(self) -> set[str]:
        return {mark for each in (self.entry, *self.since) for mark in each.marks}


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
    filled = game.fill_choices(seat.holding(game.character), move, given) if seat else given
    return Asked(game, move, {"rules": ",".join(rules), **filled}, seat)


def pin(session: Session, seat: Seat) -> None:
    """Turn the positions in an old address into ids, before anything can move."""
    for name, ids in seat.game.positions(seat.state, seat.table).items():
        if ids.keys() & (given := session.route.params.get(name, "").split(",")):
            pinned = ",".join(ids.get(each, each) for each in given)
            session.choose({name: pinned}, session.visit.showing)


def keeper(session: Session, asked: Asked) -> Seat:
    """Whose journal a roll goes into."""
    return asked.seat or seats.of(session.library.loose(asked.game.id))


def record(session: Session, asked: Asked, entry: Entry, where: str = "") -> None:
    """Put a roll in its journal and on the screen."""
    seat = keeper(session, asked)
    entry = seats.tell(session, seat, replace(entry, kind=EntryKind.ROLL))
    session.choose({"dice": None}, Showing(seat.key.record, entry.n, where))
    if result := entry.result:
        session.ask(lambda browser: browser.reveal(spoken(result)))


def spoken(result: Result) -> str:
    """The result as a screen reader should announce it."""
    return f"Rolled {', '.join(map(str, result.faces))}. {result.headline}. {result.story}"


def shown(session: Session, where: str = "") -> Shown | None:
    """The result that this screen last rolled, unless it has been undone."""
    library, showing = session.library, session.visit.showing
    record = showing and showing.where == where and library.record(showing.record)
    entry = showing and record and library.entry(record.id, showing.n)
    if not record or not entry or entry.struck or not entry.result:
        return None
    later = islice(library.entries(record, before=entry.n + 12), 12)
    since = [each for each in takewhile(lambda each: each.n > entry.n, later) if not each.struck]
    return Shown(entry, entry.result, [*takewhile(lambda each: not each.result, reversed(since))])
