"""A roll that is heard before the GM's phone has landed it. It is shown, and nothing is stored."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from highestdie.core import Entry, RefusedError, Table
from highestdie.exchange import messages
from highestdie.formats.letters import Face, Shout, Told
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Kind


@lru_cache(maxsize=32)
def _entry(game_id: str, face: Face, told: Told) -> Entry | None:
    with suppress(RefusedError):
        sheet = Parcel(Kind.PLAY, game_id, face.id, Table(face.name))
        return messages.told(sheet, told.answer) if told.answer else None
    return None


def unlanded(
    game_id: str, party: Iterable[Face], shouts: dict[str, Shout], feed: Iterable[Entry]
) -> list[Entry]:
    """What goes above a feed. Each has the id that it will land with."""
    heard = [
        _entry(game_id, face, told)
        for face in party
        if face.key in shouts
        for told in reversed(shouts[face.key].told)
        if told.n >= face.taken
    ]
    known = {each.id for each in feed} if heard else ()
    return [each for each in heard if each and each.id not in known]
