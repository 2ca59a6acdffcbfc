"""The one door out: each envelope that a phone can send, whatever will carry it."""

from collections.abc import Iterable
from dataclasses import replace

from highestdie.core import Audience, Character, Event, Game, Table
from highestdie.core.calls import Call
from highestdie.core.copies import Copy, shared_paths
from highestdie.core.episode_events import Recapped
from highestdie.core.events import Amendment, Called, Spoken
from highestdie.core.lineage import APART, Seen
from highestdie.core.privacy import seen_by
from highestdie.core.remembering import by_identity
from highestdie.core.schema import fields_of
from highestdie.core.state import State, boundaries_mark, id_tag
from highestdie.core.throwing import Rolled
from highestdie.exchange.answers import as_throw
from highestdie.exchange.owing import behind
from highestdie.exchange.patches import make_patch
from highestdie.exchange.sheets import away_from
from highestdie.formats.envelopes import Envelope, Sheet
from highestdie.formats.records import Kind, Record
from highestdie.games import GAMES


def invitation(game: Game, table_id: str, table: Table, audience: Audience) -> Envelope:
    """One for the public, such as a printed sign, leaves out the boundaries."""
    seen = seen_by(Audience.TABLE, table)
    terms = Table(
        seen.name,
        seen.rules,
        boundaries=table.boundaries if audience >= Audience.TABLE else (),
        lists=seen.lists,
        by_post=seen.by_post,
        host=seen.host,
    )
    return Envelope(Kind.INVITATION, game.id, id_tag(table_id), terms=terms)


def _terms(game: Game, table: Table) -> Table:
    rules = game.known_rules(table.rules)
    return Table(table.name, rules, by_post=table.by_post, real_dice=table.real_dice)


def boundaries(game: Game, table_id: str, table: Table) -> Envelope:
    """For the table alone."""
    return Envelope(
        Kind.PLAY,
        game.id,
        id_tag(table_id),
        to=tuple(id_tag(each.id) for each in table.seated if not each.character.table),
        terms=_terms(game, table),
        by_gm=True,
        boundaries=table.boundaries,
    )


def _boundaries_mark(state: State, table: str) -> str:
    if not isinstance(state, Character) or state.table != table:
        return ""
    return boundaries_mark({*state.boundaries} - {*state.own_boundaries})


def own_lists(game: Game, table_id: str, table: Table) -> Envelope:
    seen = seen_by(Audience.TABLE, table)
    return Envelope(Kind.LOOSE, game.id, id_tag(table_id), terms=Table(seen.name, lists=seen.lists))


@by_identity(most=16)
def _as_sent(state: State, audience: Audience) -> tuple[Character, list[str]]:
    """With the path of each part that it has."""
    character = seen_by(audience, state)
    if not isinstance(character, Character):
        raise TypeError("Only a character has a sheet.")
    return character, [*shared_paths(character)]


def whole_sheet(
    character_id: str, copy: Copy, heard: Seen, audience: Audience, table: str
) -> Sheet:
    character, paths = _as_sent(copy.state, audience)
    carried = [name for name in APART if fields_of(character)[name].audience <= audience]
    lineage = copy.lineage.without_old_removals(paths).for_reader(heard, carried)
    mark = _boundaries_mark(copy.state, table)
    return Sheet(character_id, away_from(character, table), lineage, boundaries_mark=mark)


def outgoing(game: Game, audience: Audience, events: Iterable[Event]) -> tuple[Event, ...]:
    """Those that an audience may see, without what their envelope says or their reader knows."""

    def lean(event: Event) -> Event:
        if isinstance(event, Rolled):
            return as_throw(game, event)
        at = event.at if isinstance(event, Amendment | Spoken | Recapped) else 0
        return replace(event, game="", table="", character="", who="", at=at, scene="")

    # An amendment gives nothing away that its event did not.
    shown = (each for each in events if each.audience <= audience or isinstance(each, Amendment))
    return tuple(map(lean, shown))


def public_call(table: Table, call: Call) -> Call:
    facing = seen_by(Audience.TABLE, table.opponents).get(call.opponent)
    return replace(
        seen_by(Audience.TABLE, call),
        who=tuple(id_tag(each.id) for each in table.called(call)),
        opponent=facing.name if facing else "",
    )


def from_the_gm(record: Record, table: Table, call: Call | None = None) -> Envelope:
    """A call, and the changes to each sheet that its player is not known to have."""
    game = GAMES[record.game]
    called = table.called(call) if call else ()
    members = sorted(behind(record), key=lambda each: each not in called)
    return Envelope(
        Kind.PLAY,
        game.id,
        id_tag(record.id),
        tuple(
            make_patch(each.id, Copy(each.character, each.lineage), record.reader(each.id).heard)
            for each in members
        ),
        (Called(public_call(table, call)),) if call else (),
        terms=_terms(game, table),
        by_gm=True,
    )
