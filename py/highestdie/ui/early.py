"""Taking over from the first screen's script: its rolls enter the journal."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from highestdie.core.errors import RefusedError
from highestdie.core.schema import Data, Line, Moment, decode
from highestdie.formats.versions import parse, upgrade
from highestdie.games import GAMES, find_game
from highestdie.ui import asking, seats
from highestdie.ui.route import Route
from highestdie.ui.session import Session


@dataclass(frozen=True)
class _EarlyRoll(Data):
    at: Moment
    link: Line
    faces: tuple[int, ...]


def _enter(session: Session, text: str) -> None:
    early = decode(_EarlyRoll, upgrade(parse(text), 1, {}))
    route = Route.parse(early.link)
    game = find_game(route.part(1))
    entry = asking.rolled(game.roll(route.part(2), route.params).resolve(early.faces))
    seat = seats.of(session.library.loose(game.id))
    seats.change(session, seat, seat.state, replace(entry, at=early.at))


def take_over(session: Session, unstored: Iterable[str], shown: str) -> str:
    """Journal the early rolls, from any visit. Returns what `shown` now is."""
    for key in session.store.names("early:"):
        # One that can't be read stays where it is.
        with suppress(RefusedError):
            _enter(session, session.store.get(key) or "")
            session.store.write(key, {key: None})
    for text in unstored:
        _enter(session, text)
    if not shown.startswith("early "):
        return shown
    _, at, where = shown.split(" ")
    for record in map(session.library.loose, GAMES):
        for entry in islice(session.library.entries(record), 20):
            if str(entry.at) == at:
                return f"{record.id} {entry.n} {where}"
    return ""
