"""Collecting a player's copy of their character into a table's party."""

from dataclasses import replace

from highestdie.core.dice import Dice
from highestdie.core.game import Game
from highestdie.core.merging import Copy, has_news, merge
from highestdie.core.state import Character
from highestdie.core.table import Member, Table


def collect(game: Game, table: Table, theirs: Member, dice: Dice) -> Table:
    """Seat someone new, or merge their changes. One who has left returns only with news."""
    ours = table.member(theirs.id)
    if ours is None:
        return table.seating(replace(theirs, lineage=theirs.lineage.taken_up(dice)))
    before = Copy(ours.character, ours.lineage)
    after = merge(game, before, Copy(theirs.character, theirs.lineage))
    if after == before or not isinstance(after.state, Character):
        return table
    merged = replace(ours, character=after.state, lineage=after.lineage, received=theirs.received)
    return table.seating(replace(merged, away=ours.away and not has_news(before, after)))
