"""From a link's parameters or a GM's call to a roll, and from its result to the journal."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from highestdie.core import Character, Choices, Entry, EntryKind, Game, RefusedError, Result, Roll
from highestdie.core.calls import Call
from highestdie.core.schema import MOST_LINE
from highestdie.formats.records import Record
from highestdie.ui.state import seats
from highestdie.ui.state.seats import Seat
from highestdie.ui.state.session import Session, Showing

NOBODY = "none"
TYPED = "mine"
"""The parameter that holds real dice while they are being entered."""
OVER = "over"
"""Marks an entry that ends whatever a roll had left open."""
_NOT_CHOICES = ("as", TYPED, "panel", "into")


@dataclass(frozen=True)
class Asked:
    """A roll as a screen asks for it."""

    game: Game
    move: str
    choices: Choices = field(hash=False)
    """What was given, with the rest filled in from the character."""
    seat: Seat | None = None
    call: Call | None = None

    @property
    def roll(self) -> Roll:
        return _roll(self.game, self.move, *self.choices.items())

    @property
    def character(self) -> Character | None:
        return self.seat.holding(Character) if self.seat else None


@lru_cache(maxsize=64)
def _roll(game: Game, move: str, *choices: tuple[str, str]) -> Roll:
    """A tap asks for the same roll to throw it and again to draw it."""
    return game.roll(move, dict(choices))


class Shown(NamedTuple):
    """The result on screen, and the entries that have followed it."""

    entry: Entry
    result: Result
    since: tuple[Entry, ...]

    @property
    def marks(self) -> set[str]:
        return {mark for each in (self.entry, *self.since) for mark in each.marks}


class Roller(NamedTuple):
    """Who this visit rolls as, so that another tab's sheet can't change it."""

    key: str


def _named(session: Session, game: Game, who: str) -> Seat | None:
    """An address may have been copied from another phone, where the id meant someone."""
    with suppress(RefusedError):
        seat = seats.find(session, who)
        return seat if isinstance(seat.state, game.character) else None
    return None


def ask(session: Session, game: Game, move: str, given: Choices) -> Asked:
    """Fill in what a link leaves out. One with dice must look the same to every reader."""
    who = given.get("as") or (held.key if (held := session.held(Roller)) else "")
    given = {name: value for name, value in given.items() if value and name not in _NOT_CHOICES}
    if "dice" in given or move not in game.moves:
        return Asked(game, move, given)
    keeper = (_named(session, game, who) if who not in ("", NOBODY) else None) or seats.active(
        session, game
    )
    if keeper and who != NOBODY:
        return ask_of(keeper, move, given)
    rules = game.known_rules(keeper.state.rules) if keeper else seats.last_rules(session, game)
    return Asked(game, move, {"rules": ",".join(rules), **given})


def ask_of(seat: Seat, move: str, given: Choices, call: Call | None = None) -> Asked:
    game, rules = seat.game, ",".join(seat.game.known_rules(seat.state.rules))
    given = {name: value for name, value in given.items() if value and name not in _NOT_CHOICES}
    filled = game.fill_choices(seat.holding(game.character), move, given)
    return Asked(game, move, {"rules": rules, **filled}, seat, call)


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
    seat, game = keeper(session, asked), asked.game
    choices = {
        k: v[:MOST_LINE]
        for k, v in [*asked.choices.items()][:30]
        if v and k.isascii() and k.isalpha() and len(k) < 20
    }
    said = game.said(asked.character, asked.move, choices)
    entry = replace(
        entry,
        kind=EntryKind.ROLL,
        details=said,
        move=asked.move,
        choices=choices,
        call=asked.call.key if asked.call else "",
    )
    show(session, seat, seats.tell(session, seat, entry), where)


def show(session: Session, seat: Seat, entry: Entry, where: str = "") -> None:
    session.choose({"dice": None, TYPED: None}, Showing(seat.key.record, entry.n, where))
    if result := entry.result:
        session.ask(lambda browser: browser.reveal(spoken(result)))


def spoken(result: Result) -> str:
    """The result as a screen reader should announce it."""
    return f"Rolled {', '.join(map(str, result.faces))}. {result.headline}. {result.story}"


def _followed(session: Session, record: Record, entry: Entry) -> Shown | None:
    if entry.struck or not entry.result:
        return None
    later = takewhile(lambda each: each.n > entry.n, session.library.entries(record, entry.n + 13))
    own = [each for each in later if not each.struck and not each.sent_by_another][::-1]
    since = takewhile(lambda each: each.move != entry.move or not each.result, own)
    return Shown(entry, entry.result, tuple(each for each in since if not each.result))


def shown(session: Session, where: str = "") -> Shown | None:
    """The result that this screen last rolled, unless it has been undone."""
    library, showing = session.library, session.visit.showing
    record = showing and showing.where == where and library.record(showing.record)
    entry = showing and record and library.entry(record.id, showing.n)
    return _followed(session, record, entry) if record and entry else None


def shown_at(session: Session, seat: Seat, n: int) -> Shown | None:
    record = seats.record_of(session, seat.key)
    entry = session.library.entry(record.id, n)
    return _followed(session, record, entry) if entry else None


def unsettled(session: Session, asked: Asked) -> Shown | None:
    """A character's last roll of this move, if it still waits for their choice."""
    if not asked.seat or not asked.game.unsettled("partial", ()):
        return None
    record = seats.record_of(session, asked.seat.key)
    for entry in islice(session.library.entries(record), 10):
        if OVER in entry.marks and not entry.struck:
            break
        if entry.move == asked.move and entry.who == asked.seat.state.title and not entry.struck:
            found = None if entry.sent_by_another else _followed(session, record, entry)
            return (
                found if found and asked.game.unsettled(found.result.outcome, found.marks) else None
            )
    return None
