"""Collecting the players' characters into a table's party."""

from collections.abc import Sequence
from dataclasses import replace

from highestdie.core import ancestry
from highestdie.core.dice import Dice
from highestdie.core.errors import FormatError
from highestdie.core.state import Character
from highestdie.core.table import Member, Table
from highestdie.formats.merging import Standing, relation
from highestdie.formats.parcels import Parcel, incoming_state


def latest(parcels: Sequence[Parcel]) -> list[Parcel]:
    """A thread may hold several links to one character. Those that another outdates are dropped."""

    def outdated(one: Parcel) -> bool:
        copies = (other for other in parcels if other.id == one.id)
        return any(ancestry.compare(one.ancestry, other.ancestry) == "older" for other in copies)

    return [parcel for parcel in parcels if not outdated(parcel)]


def standing(table: Table, parcel: Parcel) -> Standing:
    ours = table.member(parcel.id)
    if ours is None:
        return "new"
    return relation(
        incoming_state(parcel, ours.character), parcel.ancestry, ours.character, ours.ancestry
    )


def take(table: Table, parcel: Parcel, dice: Dice, now: int) -> Table:
    """Seat the parcel's character, in place of the table's copy if there is one."""
    ours = table.member(parcel.id)
    character = incoming_state(parcel, ours.character) if ours else parcel.state
    if not isinstance(character, Character):
        raise FormatError("That link is not a character.")
    if ours is None:
        writer = ancestry.new_writer(dice)
        return table.seating(
            Member(parcel.id, character, writer, parcel.ancestry, parcel.changed, now)
        )
    # Their ancestry alone, so that the player's next copy counts as newer than this one.
    fresh = replace(ours, character=character, ancestry=parcel.ancestry, changed=parcel.changed)
    return table.seating(replace(fresh, writer=ancestry.new_writer(dice), received=now))
