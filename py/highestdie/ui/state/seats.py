"""Seats: one name for a character wherever it is kept, so that one sheet serves them all."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from highestdie.core import Audience, Character, Entry, Game, Lists, RefusedError, State, Table
from highestdie.core.merging import Copy
from highestdie.core.table import Member, new_member
from highestdie.exchange import messages
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Kind, Loose, Record, read_record, write_record
from highestdie.formats.versions import parse
from highestdie.games import GAMES
from highestdie.ui.state.session import Session

_S = TypeVar("_S", bound=State)


class SeatKey(str):
    """A record's id, `<table>.<member>` for one of a party, or `new-<game>` for one being made."""

    @property
    def record(self) -> str:
        return self.partition(".")[0]

    @property
    def member(self) -> str:
        return self.partition(".")[2]

    @property
    def unsaved(self) -> bool:
        return self.startswith("new-")


class Seat(NamedTuple):
    """It holds nothing of the journal, so a roll leaves it equal to what it was."""

    key: SeatKey
    game: Game
    state: State
    table: Table | None = None
    """The table that it is, or sits at."""

    @property
    def member(self) -> Member | None:
        return self.table.member(self.key.member) if self.table else None

    @property
    def solo(self) -> bool:
        return self.table is not None and self.table.solo

    @property
    def character_id(self) -> str:
        return self.key.member or self.key

    @property
    def host(self) -> "Seat":
        """The seat of the whole record: for one of a party, their table."""
        return self._replace(key=SeatKey(self.key.record), state=self.table or self.state)

    @property
    def party(self) -> list["Seat"]:
        """Everyone at this seat's table. Away from a table, there is nobody."""
        record, game, table = self.key.record, self.game, self.table
        return [
            Seat(SeatKey(f"{record}.{each.id}"), game, each.character, table)
            for each in (table.seated if table else ())
        ]

    @property
    def party_apart(self) -> list["Seat"]:
        """The party, each knowing only the table's rules, so that one's change spares the rest."""
        bare = _bare_table(self.table.rules if self.table else ())
        return [Seat(key, game, state, bare) for key, game, state, _ in self.party]

    def holding(self, kind: type[_S]) -> _S:
        if not isinstance(self.state, kind):
            raise RefusedError(f"That can't be done with {self.state.title}.")
        return self.state


@lru_cache(maxsize=4)
def _bare_table(rules: tuple[str, ...]) -> Table:
    return Table(rules=rules)


def of(record: Record, key: str = "") -> Seat:
    table = record.state if isinstance(record.state, Table) else None
    return Seat(SeatKey(key or record.id), GAMES[record.game], record.state, table)


def record_of(session: Session, key: SeatKey) -> Record:
    if key.unsaved:
        return read_record(parse(session.draft(key)))
    if (game_id := key.removesuffix("-old")) in GAMES:
        return session.library.loose(game_id)
    return session.library.need(key.record)


def find(session: Session, text: str) -> Seat:
    key = SeatKey(text)
    seat = of(record_of(session, key), key if key.unsaved else "")
    if not key.member:
        return seat
    if member := seat.table and seat.table.member(key.member):
        return seat._replace(key=key, state=member.character)
    raise RefusedError("That character is no longer at this table.")


def copy_in(session: Session, seat: Seat) -> Copy:
    return Copy(seat.state, (seat.member or record_of(session, seat.key)).lineage)


def with_copy(record: Record, seat: Seat, copy: Copy) -> Record:
    """A seat's record, with this copy in the seat."""
    if seat.table and seat.member and isinstance(copy.state, Character):
        member = replace(seat.member, character=copy.state, lineage=copy.lineage)
        return replace(record, state=seat.table.seating(member))
    return replace(record, state=copy.state, lineage=copy.lineage)


def parcel(session: Session, seat: Seat, audience: Audience = Audience.GM) -> Parcel:
    """A character as it is sent to another phone."""
    seat.holding(Character)
    by_gm = bool(seat.table and not seat.table.solo)
    return messages.sheet(
        seat.game, seat.character_id, copy_in(session, seat), audience, by_gm=by_gm
    )


def change(session: Session, seat: Seat, state: State, entry: Entry) -> Entry:
    """Put a new state in a seat, and an entry in its journal."""
    record = record_of(session, seat.key)
    if seat.key.unsaved:
        read_record(parse(text := write_record(replace(record, state=state))))
        session.set_draft(seat.key, text)
        return entry
    who = state.title if isinstance(state, Character) else entry.who
    if seat.table and seat.member and isinstance(state, Character):
        state = seat.table if state is seat.state else seat.table.changing(seat.member, state)
    elif seat.table and isinstance(state, Table):
        state = seat.table.agreeing(state, record.id)
    after = record if state is seat.host.state else replace(record, state=state)
    return session.library.commit(record, after, replace(entry, who=who))


def tell(session: Session, seat: Seat, entry: Entry) -> Entry:
    """Put an entry in a seat's journal, and change nothing."""
    return change(session, seat, seat.state, entry)


def play(session: Session, seat: Seat, step: tuple[State, str], *marks: str) -> None:
    """Take what a rule has made of a seat, and say what happened."""
    change(session, seat, step[0], Entry(step[1], marks=marks))
    session.toast = step[1]


def add_beside(session: Session, seat: Seat, character: Character, told: str) -> SeatKey:
    """Keep a new character wherever this one is kept."""
    library = session.library
    if seat.table:
        member = new_member(character, session.dice, session.clock())
        change(session, seat.host, seat.table.seating(member), Entry(told, who=character.title))
        return SeatKey(f"{seat.key.record}.{member.id}")
    return SeatKey(library.add(library.blank(Kind.CHARACTER, seat.game.id, character), told).id)


def active(session: Session, game: Game) -> Seat | None:
    """The character last played in this game."""
    key = session.setting(f"active:{game.id}")
    record = session.library.record(key) if key else None
    return of(record) if record and not record.deleted and record.game == game.id else None


def last_rules(session: Session, game: Game) -> tuple[str, ...]:
    """The house rules last used, which new characters start from."""
    return game.known_rules(session.setting(f"rules:{game.id}").split(","))


def remember_rules(session: Session, game: Game, rules: tuple[str, ...]) -> None:
    session.set_setting(f"rules:{game.id}", ",".join(rules))


def own_lists(session: Session, game: Game, seat: Seat | None = None) -> Lists:
    """The lists that apply: a seat's table's, or else this phone's."""
    holder = seat.table if seat and seat.table else session.library.loose(game.id).state
    return Lists(game.package, holder.lists if isinstance(holder, Table | Loose) else {})
