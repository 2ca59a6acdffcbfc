"""The choices on a Kids roll screen."""

import htpy as h

from highestdie.core import choices as read
from highestdie.games.kids import rolls
from highestdie.games.kids.moves import APPROACHES, MOVES, STATS
from highestdie.ui import widgets as w
from highestdie.ui.intents import tap
from highestdie.ui.screens import Asked, QuickChoice, QuickRoll
from highestdie.ui.session import Session

STAT_OPTIONS = tuple(
    (str(stat), rolls.signed(stat)) for stat in range(rolls.LOWEST_STAT, rolls.HIGHEST_STAT + 1)
)
GROUND_OPTIONS = tuple((ground, ground.capitalize()) for ground in rolls.GROUNDS)
_MOVE_OPTIONS = tuple((move.id, move.name.removesuffix(" Elsewhere")) for move in MOVES.values())
QUICK = QuickRoll(
    "kids",
    "Roll",
    "any",
    (QuickChoice("move", "Move", _MOVE_OPTIONS, "any"), QuickChoice("stat", "Stat", STAT_OPTIONS)),
)


def roll_choices(session: Session, asked: Asked) -> h.Node:
    roll = rolls.read_roll(asked.move, asked.choices)
    kind = rolls.type_id(asked.choices.get("kid", ""))
    stat_label = roll.using.capitalize() or "Your stat"
    advantage = [(str(count), str(count)) for count in range(rolls.MOST_ADVANTAGE + 1)]
    return (
        _journey(asked, kind) if asked.move == "travel" else None,
        _which_stat(roll, kind),
        w.pick_one(stat_label, "stat", STAT_OPTIONS, str(roll.stat), "joined"),
        w.pick_one("Advantage dice", "extra", advantage, str(roll.advantage), "joined"),
        _wildness(roll, kind) if asked.move == "fight" else None,
    )


def _which_stat(roll: rolls.KidsRoll, kind: str) -> h.Node:
    allowed = roll.move.stats_for(kind)
    if len(allowed) == 1:
        return None
    approach = roll.move.id == "anyway"
    chips = (
        w.chip(
            APPROACHES[stat] if approach else stat.capitalize(),
            stat == roll.using,
            tap(w.choose, "using", stat),
            stat.capitalize() if approach else "",
        )
        for stat in STATS
        if stat in allowed
    )
    return w.group("How do you do it?" if approach else "Which stat?", chips, "pairs")


def _journey(asked: Asked, kind: str) -> h.Node:
    through = read.several(asked.choices, "through", rolls.GROUNDS)
    types = [(each.lower(), each) for each in (*rolls.TYPES, "Other")]
    listed = kind if not kind or kind in dict(types) else "other"
    protege = w.toggle("Protege of the Shadows", "protege", read.flag(asked.choices, "protege"))
    return (
        w.pick_some("Where do you start, pass and end?", "through", GROUND_OPTIONS, through),
        w.pick_one("What type of kid leads?", "kid", types, listed, "moves"),
        w.row(protege),
    )


def _wildness(roll: rolls.KidsRoll, kind: str) -> h.Node:
    wild = kind == "wild"
    action = tap(w.choose, "kid", "other" if wild else "wild")
    return w.row(w.chip(f"Wild Kid: {roll.hurt if wild else rolls.WILD_HURT} Hurt", wild, action))
