"""Seats: one name for a character wherever it is kept, so that one sheet serves them all.

A seat is a record's id, `<table>.<member>` for someone in a table's party, or `new-<game>` for a
character still being made.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from highestdie.core.errors import RefusedError
from highestdie.core.game import Game
from highestdie.core.journal import Entry
from highestdie.core.lists import Lists
from highestdie.core.schema import encode
from highestdie.core.state import Character, State
from highestdie.core.table import Member, Table, new_member
from highestdie.formats.parcels import Parcel, wrap
from highestdie.formats.records import FORMAT, Record, read_record, write_record
from highestdie.formats.versions import parse
from highestdie.games import GAMES, find_game
from highestdie.ui.session import Session

_S = TypeVar("_S", bound=State)


class Seat(NamedTuple):
    key: str
    record: Record
    state: State
    member: Member | None = None

    @property
    def game(self) -> Game:
        return GAMES[self.record.game]

    @property
    def unsaved(self) -> bool:
        return self.key.startswith("new-")

    def parcel(self, *, with_notes: bool = False) -> Parcel:
        record = self.record
        if who := self.member:
            record = replace(record, kind="character", id=who.id, state=who.character)
            record = replace(record, ancestry=who.ancestry, changed=who.changed)
        return wrap(record, with_notes=with_notes)

    def holding(self, kind: type[_S]) -> _S:
        if not isinstance(self.state, kind):
            raise RefusedError(f"That can't be done with {self.state.title}.")
        return self.state


def of(record: Record) -> Seat:
    return Seat(record.id, record, record.state)


def find(session: Session, key: str) -> Seat:
    if key.startswith("new-"):
        record = _unsaved(session, key)
        return Seat(key, record, record.state)
    if (game_id := key.removesuffix("-old")) in GAMES:
        return of(session.library.loose(game_id))
    seat = of(session.library.need(key.partition(".")[0]))
    if "." not in key:
        return seat
    for each in party(seat):
        if each.key == key:
            return each
    raise RefusedError("That character is no longer at this table.")


def party(seat: Seat) -> list[Seat]:
    """Everyone at this seat's table. Away from a table, there is nobody."""
    record = seat.record
    members = record.state.party if isinstance(record.state, Table) else ()
    return [Seat(f"{record.id}.{each.id}", record, each.character, each) for each in members]


def _unsaved(session: Session, key: str) -> Record:
    """The character being made, rolled up afresh if there is none."""
    game = find_game(key.removeprefix("new-"))
    try:
        return read_record(parse(session.draft(key)))
    except RefusedError:
        made = game.generate(session.dice, own_lists(session, game))
        made = replace(made, rules=last_rules(session, game))
        record = session.library.blank("character", game.id, made)
        session.set_draft(key, write_record(record))
        return record


def change(session: Session, seat: Seat, state: State, entry: Entry) -> Entry:
    """Put a new state in a seat, and an entry in its journal."""
    if seat.unsaved:
        record = read_record({**encode(seat.record), "format": FORMAT, "state": encode(state)})
        session.set_draft(seat.key, write_record(record))
        return entry
    who = state.title if isinstance(state, Character) else entry.who
    if seat.member and isinstance(state, Character):
        state = of(seat.record).holding(Table).changing(seat.member, state, session.clock())
    after = seat.record if state is seat.record.state else replace(seat.record, state=state)
    return session.library.commit(seat.record, after, replace(entry, who=who))


def add_beside(session: Session, seat: Seat, character: Character, told: str) -> str:
    """Keep a new character wherever this one is kept. Returns their seat."""
    library = session.library
    if isinstance(table := seat.record.state, Table):
        member = new_member(character, session.dice, session.clock())
        change(session, of(seat.record), table.seating(member), Entry(told, who=character.title))
        return f"{seat.record.id}.{member.id}"
    return library.add(library.blank("character", seat.game.id, character), told).id


def play(session: Session, key: str, kind: type[_S], rule: Callable[[_S], tuple[_S, str]]) -> None:
    """Apply a rule to whoever is in a seat, and say what happened."""
    seat = find(session, key)
    state, told = rule(seat.holding(kind))
    change(session, seat, state, Entry(told))
    session.toast = told


def active(session: Session, game: Game) -> Seat | None:
    """The character last played in this game."""
    key = session.setting(f"active:{game.id}")
    record = session.library.record(key) if key else None
    return of(record) if record and not record.deleted and record.game == game.id else None


def activate(session: Session, seat: Seat) -> None:
    session.set_setting(f"active:{seat.game.id}", seat.key)
    session.set_setting("sheet", seat.key)
    remember_rules(session, seat.game, seat.state.rules)


def last_rules(session: Session, game: Game) -> tuple[str, ...]:
    """The house rules last used, which new characters start from."""
    return game.known_rules(session.setting(f"rules:{game.id}").split(","))


def remember_rules(session: Session, game: Game, rules: tuple[str, ...]) -> None:
    session.set_setting(f"rules:{game.id}", ",".join(rules))


def own_lists(session: Session, game: Game, seat: Seat | None = None) -> Lists:
    """The lists that apply: a seat's table's, or else this phone's."""
    holder = seat.record.state if seat else None
    if not hasattr(holder, "lists"):
        holder = session.library.loose(game.id).state
    return Lists(game.package, getattr(holder, "lists", {}))
