"""What passes between a GM and the players, whether a code, a post or a relay carries it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from highestdie.core import Audience, Character, Choices, Entry, EntryKind, Game, Table, keyed
from highestdie.core.calls import Call
from highestdie.core.items import key_of
from highestdie.core.merging import Copy
from highestdie.core.schema import MOST_LINE
from highestdie.core.state import id_tag
from highestdie.core.table import Member
from highestdie.exchange.patches import has_unconfirmed, make_patch
from highestdie.exchange.privacy import seen_by
from highestdie.exchange.sealing import seal
from highestdie.formats.parcels import Answer, Parcel
from highestdie.formats.records import Kind
from highestdie.games import GAMES


def invitation(game: Game, table_id: str, table: Table, *, with_lists: bool) -> Parcel:
    seen = seen_by(Audience.TABLE, table)
    lists = seen.lists if with_lists else {}
    agreed = Table(
        seen.name,
        seen.rules,
        boundaries=seen.boundaries,
        lists=lists,
        by_post=seen.by_post,
        host=seen.host,
    )
    return Parcel(Kind.INVITATION, game.id, table_id, agreed)


def sheet(game: Game, character_id: str, copy: Copy, audience: Audience, *, by_gm: bool) -> Parcel:
    state = seen_by(audience, copy.state)
    whole = audience is Audience.OWNER
    return Parcel(
        Kind.CHARACTER, game.id, character_id, state, copy.lineage.sent(state), whole, by_gm
    )


def behind(table: Table) -> list[Member]:
    """Those whose players are not known to have all that the table has."""
    return [m for m in table.seated if has_unconfirmed(m.lineage, m.lineage.heard)]


def from_the_gm(
    game: Game, table_id: str, table: Table, call: Call | None, members: Iterable[Member]
) -> Parcel:
    """A call, what has changed on these members' sheets, or both."""
    if call:
        facing = keyed(seen_by(Audience.TABLE, table.opponents)).get(call.opponent)
        call = replace(
            seen_by(Audience.TABLE, call),
            who=tuple(id_tag(each.id) for each in table.called(call)),
            opponent=facing.name if facing else "",
        )
    patches = tuple(make_patch(m.id, Copy(m.character, m.lineage)) for m in members)
    state = Table(table.name, game.known_rules(table.rules), by_post=table.by_post)
    return Parcel(Kind.PLAY, game.id, table_id, state, by_gm=True, call=call, party=patches)


def called_choices(rules: Iterable[str], call: Call) -> dict[str, str]:
    """A call is rolled under its table's house rules, even where there are none."""
    return {**call.given, "rules": ",".join(rules) or "none"}


def fewest_choices(
    game: Game, character: Character | None, move: str, choices: Choices
) -> dict[str, str]:
    """Only the choices that make a difference to a roll, or to what is said about it."""

    def meaning(given: Choices) -> object:
        return game.roll(move, given), game.said(character, move, given)

    kept, wanted = {name: text for name, text in choices.items() if text}, meaning(choices)
    for name in list(kept):
        fewer = {key: text for key, text in kept.items() if key != name}
        kept = fewer if meaning(fewer) == wanted else kept
    return kept


def answer_to(game: Game, character: Character, roll: Entry, since: Iterable[Entry]) -> Answer:
    followed = seen_by(Audience.PUBLIC, tuple(since))
    return Answer(
        roll.move,
        roll.result.faces if roll.result else (),
        fewest_choices(game, character, roll.move, roll.choices),
        "" if roll.call else roll.id,
        roll.call,
        roll.typed,
        tuple(dict.fromkeys(mark for each in (roll, *followed) for mark in each.marks)),
        tuple(each.text[:MOST_LINE] for each in followed[:12]),
    )


def shorter(whole: Parcel, copy: Copy) -> Iterator[Parcel]:
    """An answer with its sheet, then with less and less of what the table has or can do without."""
    yield whole
    if answer := whole.answer:
        brief = replace(answer, since=())
        yield replace(whole, answer=brief)
        patch = (make_patch(whole.id, copy),)
        lean = Parcel(
            Kind.PLAY, whole.game, whole.id, Table(copy.state.name), answer=answer, party=patch
        )
        yield lean
        yield replace(lean, answer=brief)
        wordless = {name: text for name, text in answer.choices.items() if len(text) <= 40}
        yield replace(lean, answer=replace(brief, choices=wordless))
        yield replace(lean, answer=replace(brief, choices=wordless), party=())


def told(parcel: Parcel, answer: Answer, character: Character | None = None) -> Entry:
    """An answer as a journal entry. The same answer always gets the same id."""
    game = GAMES[parcel.game]
    character = parcel.state if isinstance(parcel.state, Character) else character
    result = game.roll(answer.move, answer.choices).resolve(answer.faces)
    sealing = (seal(answer, parcel.id, result.pool),) if answer.call else ()
    key = repr((parcel.id, answer.id, answer.call, answer.typed, result.title, result.faces))
    return Entry(
        kind=EntryKind.ROLL,
        who=parcel.state.title,
        result=result,
        typed=answer.typed,
        details=(*game.said(character, answer.move, answer.choices), *answer.since)[:20],
        marks=sealing,
        move=answer.move,
        call=answer.call,
        id=key_of(key) + key_of(key[::-1]),
    )
