"""Two copies of a character, side by side."""

import htpy as h

from highestdie.core import Character, Game, RefusedError, State
from highestdie.core.state import Facts
from highestdie.ui.kit import w


def all_facts(game: Game, state: State) -> Facts:
    if not isinstance(state, Character):
        raise RefusedError("This link holds something that can't be opened here.")
    return (
        ("Name", state.name),
        ("Who", state.summary),
        *game.facts(state),
        ("Notes", state.notes),
    )


def differences(game: Game, ours: State, theirs: State) -> h.Node:
    pairs = zip(all_facts(game, ours), all_facts(game, theirs), strict=True)
    rows = [
        h.div[
            h.dt[label],
            h.dd(dir="auto")[
                h.del_["Yours: ", old or "nothing"], h.ins["This copy: ", new or "nothing"]
            ],
        ]
        for (label, old), (_, new) in pairs
        if old != new
    ]
    return h.dl(".facts")[rows] if rows else w.hint("They differ only in bookkeeping.")
