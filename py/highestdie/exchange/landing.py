"""Taking sheets and answers in at a table. Each lands once, however often it arrives."""

from dataclasses import replace

from highestdie.core import (
    Character,
    Entry,
    Game,
    Lists,
    RefusedError,
    Result,
    Roll,
    RuleError,
    Table,
    episodes,
    keyed,
)
from highestdie.core.calls import Call
from highestdie.core.collecting import collect
from highestdie.core.dealing import fit_in
from highestdie.core.dice import describe_pool
from highestdie.core.items import find
from highestdie.core.merging import Copy
from highestdie.core.schema import MOST_LINE
from highestdie.core.state import id_tag
from highestdie.core.table import Member
from highestdie.exchange import messages
from highestdie.exchange.news import news
from highestdie.exchange.patches import their_copy
from highestdie.exchange.sealing import Seal
from highestdie.formats.parcels import Answer, Parcel
from highestdie.formats.records import Record
from highestdie.games import GAMES
from highestdie.storage.library import Library
from highestdie.storage.merging import take

LANDED = "landed"
"""Marks the entry that tells what a roll did to an opponent."""


class Landing:
    """One batch of arrivals at one table. `told` and `problems` say what became of them."""

    def __init__(self, library: Library, table_id: str) -> None:
        self.library, self.id = library, table_id
        self.game = GAMES[self.record.game]
        self.known = library.entry_ids(self.record)
        self.told: list[str] = []
        self.problems: list[str] = []

    @property
    def record(self) -> Record:
        return self.library.need(self.id)

    @property
    def table(self) -> Table:
        if not isinstance(table := self.record.state, Table):
            raise RuleError("That is not a table.")
        return table

    def take_in(self, parcel: Parcel) -> None:
        """The table's own calls, which a thread also holds, are passed over."""
        if parcel.id == self.id:
            return
        try:
            if parcel.game != self.game.id or not (
                parcel.answer or isinstance(parcel.state, Character)
            ):
                raise RuleError(f"{parcel.state.title} is not a character for {self.game.title}.")
            self._take_in(parcel)
        except RefusedError as refusal:
            self.problems.append(str(refusal))

    def _take_in(self, parcel: Parcel) -> None:
        before = self.table
        old, answer = before.member(parcel.id), parcel.answer
        roll = answer and messages.told(parcel, answer, old.character if old else None)
        table = self._with_sheet(before, parcel)
        new = table.member(parcel.id)
        changes = news(self.game, old.character, new.character) if old and new else []
        if answer and roll and roll.id not in self.known:
            self._land(before, table, parcel.id, answer, roll, changes)
        elif new:
            joins = not new.away and (not old or old.away)
            told = (
                f"{new.character.title} joins the party."
                if joins
                else f"{new.character.title}: {'; '.join(changes) or 'updated'}."
            )
            if take(
                self.library,
                self.record,
                replace(self.record, state=table),
                told[:MOST_LINE],
                private=not (joins or changes),
            ):
                self.told.append(told)
        if new and not old:
            self._welcome(new.id)

    def _with_sheet(self, table: Table, parcel: Parcel) -> Table:
        ours, now = table.member(parcel.id), self.library.clock()
        theirs = Copy(parcel.state, parcel.lineage)
        if ours and parcel.party:
            try:
                theirs = their_copy(self.game, Copy(ours.character, ours.lineage), parcel.party[0])
            except RuleError as refusal:
                self.problems.append(str(refusal))
        if not isinstance(theirs.state, Character):
            return table
        # Someone who answers a call without having sat down is kept, but not seated.
        stranger = bool(parcel.answer and parcel.answer.call and not ours and table.seated)
        member = Member(
            theirs.state,
            theirs.lineage,
            now,
            now,
            chapter=theirs.state.chapter,
            away=stranger,
            id=parcel.id,
        )
        return collect(self.game, table, member, self.library.dice)

    def _land(
        self, before: Table, table: Table, who: str, answer: Answer, roll: Entry, changes: list[str]
    ) -> None:
        call = keyed(table.calls).get(answer.call)
        claims = _claims(self.game, before, who, call, answer) if answer.call else []
        first = call is not None and any(each.id == who for each in table.awaited(call))
        if call and first:
            table = table.calling(replace(call, answered=(*call.answered, who)))
        said = (f"Called: {call.words}"[:MOST_LINE],) if call and call.words else ()
        sheet = (f"Sheet: {'; '.join(changes)}"[:MOST_LINE],) if changes else ()
        entry = replace(
            roll,
            details=(*said, *roll.details[:18], *sheet),
            claims=tuple(claims),
            sent_by_another=True,
        )
        self.library.commit(self.record, replace(self.record, state=table), entry)
        self.known.add(roll.id)
        if result := roll.result:
            self.told.append(f"{roll.who}: {result.headline}.")
            if call and first and Seal.UNMATCHED not in roll.marks and answer.move == call.move:
                self._hit(call.opponent, roll.id, result)

    def _hit(self, key: str, roll_id: str, result: Result) -> None:
        if played := self.game.land(self.table, key, result):
            entry = Entry(
                played[1],
                marks=(LANDED,),
                follows=roll_id,
                private=find(self.table.opponents, key).hidden,
            )
            self.library.commit(self.record, replace(self.record, state=played[0]), entry)
            self.told.append(played[1])

    def _welcome(self, member_id: str) -> None:
        """Someone who came by the invitation is fitted in, as if they had been dealt."""
        table, member = self.table, find(self.table.party, member_id)
        if (
            member.character.table == id_tag(self.id)
            and member.character.ready_made
            and not member.away
        ):
            others = [each.character for each in table.seated if each.id != member_id]
            fitted = fit_in(
                self.game,
                member.character,
                others,
                self.library.dice,
                Lists(self.game.package, table.lists),
            )
            table = table.changing(member, fitted) if fitted != member.character else table
        table = episodes.with_hooks(table, self.library.dice, Lists(self.game.package, table.lists))
        if table is not self.table:
            entry = Entry(
                f"{member.character.title} is fitted in.", sent_by_another=True, private=True
            )
            self.library.commit(self.record, replace(self.record, state=table), entry)


def _named(roll: Roll) -> str:
    dice = describe_pool(roll.pool)
    return roll.title if dice in roll.title else f"{roll.title} with {dice}"


def _claims(game: Game, table: Table, who: str, call: Call | None, answer: Answer) -> list[str]:
    """What an answer claims beyond its call, judged by the sheet as the table had it."""
    member = table.member(who)
    if call is None:
        return ["It answers a call that this table doesn't have."]
    doubts = {
        "The call had been withdrawn.": call.withdrawn,
        "This character was not seated.": not member or member.away,
        "This character was not called.": bool(call.who) and id_tag(who) not in call.who,
        "They had answered this call already.": who in call.answered,
    }
    claims = [text for text, holds in doubts.items() if holds]
    if member:
        given = messages.called_choices(game.known_rules(table.rules), call)
        asked = game.roll(call.move, game.fill_choices(member.character, call.move, given))
        rolled = game.roll(answer.move, answer.choices)
        if (asked.title, asked.pool) != (rolled.title, rolled.pool):
            claims.append(f"Rolled as {_named(rolled)}. The call was {_named(asked)}.")
        elif answer.faces and asked.resolve(answer.faces) != rolled.resolve(answer.faces):
            claims.append(f"As called, these dice mean: {asked.resolve(answer.faces).story}")
    return claims
