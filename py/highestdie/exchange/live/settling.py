"""Live play can't stop to ask, so where both sides changed one thing, its owner wins."""

from highestdie.core import Game, merging
from highestdie.core.merging import Copy
from highestdie.exchange.news import label_of


def owner_wins(game: Game, copy: Copy, *, owner_is_here: bool) -> tuple[Copy, str]:
    """The settled copy, and what to tell both sides."""
    units = [each.unit for each in copy.lineage.rivals]
    labels = ", ".join(dict.fromkeys(filter(None, (label_of(copy.state, u) for u in units))))
    for question in merging.questions(copy.lineage):
        if question in merging.questions(copy.lineage):
            copy = merging.answer(game, copy, question, theirs=not owner_is_here)
    told = f"The GM and the player both changed {labels or 'the sheet'}. The player's stands."
    return copy, told * bool(units)
