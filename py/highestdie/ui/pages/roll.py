"""A move's own screen: choices, odds, the roll and its result."""

import htpy as h

from highestdie.core.errors import RefusedError
from highestdie.ui import asking, roller, seats
from highestdie.ui import widgets as w
from highestdie.ui.asking import NOBODY, Asked
from highestdie.ui.dice_art import die
from highestdie.ui.games import SCREENS, screens_for
from highestdie.ui.html import box, cached, outcome
from highestdie.ui.icons import icon
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.screens import Page, banner
from highestdie.ui.session import Session
from highestdie.ui.sheets import back_to_table


def page(session: Session) -> Page:
    screens = screens_for(session.route.part(1))
    game = screens.game
    try:
        asked = roller.on_screen(session)
        state = asked.seat and asked.seat.record.state
        who, choices, dock = session.steady((state, asked.choices), lambda: _around(session, asked))
    except RefusedError as refusal:
        trouble = w.alert(f"This link can't be rolled. {refusal}")
        body = (banner(screens, "Pick a move"), trouble, _moves(game.id, "", ""))
        return Page("Pick a move", body, game.id, "roll")

    result = roller.result(session, asked)
    return Page(
        game.moves[asked.move].name,
        (
            _banner(game.id, asked.move),
            who,
            box(
                ".columns.rolling",
                outcome(_waiting(asked.roll.pool) if result is None else result),
                choices,
            ),
            dock,
        ),
        game.id,
        "sheet" if asked.seat else "roll",
        asking.keeper(session, asked).record,
        asked.seat.key if asked.seat else "",
    )


def _around(session: Session, asked: Asked) -> tuple[h.Node, h.Node, h.Node]:
    dock = roller.dock(session, asked.roll)
    others = _moves(asked.game.id, asked.move, session.route.params.get("as", ""))
    choices = (roller.choices(session, asked), roller.extras(session, asked), others)
    return _who(session, asked), box("#choices.stack", choices), dock


@cached
def _waiting(pool: tuple[int, ...]) -> h.Node:
    return h.div(".waiting-dice", aria_hidden="true")[(die(sides, sides) for sides in pool)]


@cached
def _banner(game_id: str, move: str) -> h.Node:
    return banner(SCREENS[game_id], *SCREENS[game_id].game.moves[move])


def _who(session: Session, asked: Asked) -> h.Node:
    """Who is rolling, with the way back to their sheet."""
    if seat := asked.seat:
        back = w.link(seat.state.title, href("sheet", seat.key), "arrow-left", "plain")
        if seat.member:
            return box(".row.spread.snug.roller", back, back_to_table(seat))
        other = w.button("Switch to no character", tap(w.choose, "as", NOBODY), style="plain aside")
        return box(".row.spread.snug.roller", back, other)
    active = seats.active(session, asked.game)
    if active is None or "dice" in asked.choices:
        return None
    return w.row(
        w.button(f"Roll as {active.state.title}", tap(roll_as, active.key), "user-round", "plain")
    )


@intent
def roll_as(session: Session, key: str) -> None:
    session.choose({**dict.fromkeys(session.route.params), "as": key})


@cached
def _moves(game_id: str, current: str, who: str) -> h.Node:
    screens = SCREENS[game_id]
    return h.nav(".tiles", aria_label="Other moves")[
        (
            h.a(".tile", href=href("roll", game_id, move, **{"as": who}))[
                icon(screens.icons[move]), named.name
            ]
            for move, named in screens.game.moves.items()
            if move != current
        )
    ]
