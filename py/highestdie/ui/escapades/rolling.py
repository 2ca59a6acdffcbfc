"""The choices on the risk roll and oracle screens."""

import htpy as h

from highestdie.games.escapades import rolls
from highestdie.ui import widgets as w
from highestdie.ui.asking import Asked
from highestdie.ui.screens import QuickChoice, QuickRoll
from highestdie.ui.session import Session

_DIE_OPTIONS = tuple((str(sides), f"d{sides}") for sides in rolls.MAIN_DICE)
QUICK = (
    QuickRoll(
        "risk",
        "Roll",
        "risk",
        (
            QuickChoice("die", "Die", _DIE_OPTIONS, "6"),
            QuickChoice("help", "Helped"),
            QuickChoice("hindered", "Hindered"),
        ),
    ),
    QuickRoll("oracle", "Oracle", "oracle"),
)


def roll_choices(session: Session, asked: Asked) -> h.Node:
    roll = rolls.read_roll(asked.move, asked.choices)
    if isinstance(roll, rolls.Oracle):
        return w.param_field(session, "Your question, if you want it written", "question")
    edges = (
        w.toggle("Helped", "help", roll.helped),
        w.toggle("Hindered", "hindered", roll.hindered),
    )
    return (
        w.pick_one("Main die", "die", _DIE_OPTIONS, str(roll.die), "joined"),
        w.hint("A d6, or the die of an occupation or culture that applies."),
        w.group("Help and hindrance", edges, "pairs"),
    )
