"""Sealed dice: the same on every phone, because they follow from the call and the character."""

import hashlib
from collections.abc import Sequence
from enum import StrEnum, auto

from highestdie.formats.parcels import Answer


class Seal(StrEnum):
    SEALED = auto()
    TYPED = auto()
    UNMATCHED = auto()


def sealed_faces(call_id: str, character_id: str, pool: Sequence[int]) -> tuple[int, ...]:
    """Each die is a fixed share of its sides, so no other pool or size gives it a second chance."""
    digests = (hashlib.sha256(f"{call_id} {character_id} {n}".encode()) for n in range(len(pool)))
    shares = (int.from_bytes(each.digest()) for each in digests)
    return tuple((share * sides >> 256) + 1 for share, sides in zip(shares, pool, strict=True))


def seal(answer: Answer, character_id: str, pool: Sequence[int]) -> Seal:
    if answer.typed:
        return Seal.TYPED
    matching = answer.faces == sealed_faces(answer.call, character_id, pool)
    return Seal.SEALED if matching else Seal.UNMATCHED
