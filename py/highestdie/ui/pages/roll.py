"""A move's own screen: choices, odds, the roll and its result."""

import htpy as h

from highestdie.core import choices as read
from highestdie.core.dice import describe_pool, read_faces
from highestdie.core.errors import DiceError, RefusedError
from highestdie.core.rolls import Result, Roll, throw
from highestdie.ui import widgets as w
from highestdie.ui.dice_art import die
from highestdie.ui.games import screens_for
from highestdie.ui.icons import icon
from highestdie.ui.intents import intent, submit, tap
from highestdie.ui.results import odds_bar, result_card, spoken
from highestdie.ui.route import href
from highestdie.ui.screens import Asked, Page, Screens, banner
from highestdie.ui.session import Session


def _asked(session: Session) -> Asked:
    route = session.route
    game = screens_for(route.part(1)).game
    return Asked(game, route.part(2) or next(iter(game.moves)), route.params)


def _roll(session: Session) -> Roll:
    asked = _asked(session)
    return asked.game.roll(asked.move, asked.choices)


def page(session: Session) -> Page:
    asked = _asked(session)
    screens = screens_for(asked.game.id)
    try:
        roll = asked.game.roll(asked.move, asked.choices)
    except RefusedError as refusal:
        trouble = w.alert(f"This link can't be rolled. {refusal}")
        body = (banner(screens, "Pick a move"), trouble, _moves(asked.game.id, ""))
        return Page("Pick a move", body, asked.game.id, "roll")

    move = asked.game.moves[asked.move]
    risk = asked.choices.get("risk")
    choices = w.card(
        "",
        h.p(".stakes", dir="auto")[h.b["At risk: "], risk] if risk else None,
        screens.roll_choices(session, asked),
    )
    rules = w.link("Read this rule", href("rules", asked.game.id, asked.move), "book-open")
    extras = h.div(".folds")[_typed_dice(session, roll), _house_rules(asked), _call(session), rules]
    action = {**tap(roll_dice), "data-testid": "roll", "data-pool": describe_pool(roll.pool)}
    dock = h.div("#dock.dock.launch")[odds_bar(roll), w.button("Roll", action, "dices", "primary")]
    return Page(
        move.name,
        (
            banner(screens, move.name, move.when),
            h.div(".columns.rolling")[
                h.div("#outcome.stack")[_result(session, asked, roll)],
                h.div("#choices.stack")[choices, extras, _moves(asked.game.id, asked.move)],
            ],
            dock,
        ),
        asked.game.id,
        "roll",
    )


def _result(session: Session, asked: Asked, roll: Roll) -> h.Node:
    if "dice" in asked.choices:
        try:
            return result_card(roll.resolve(read_faces(asked.choices["dice"])), True)
        except DiceError as refusal:
            return w.alert(f"The dice in this link don't fit. {refusal}")
    if session.shown:
        return result_card(session.shown[1], session.shown[2])
    return h.div(".waiting-dice", aria_hidden="true")[(die(sides, sides) for sides in roll.pool)]


def _show(session: Session, result: Result, typed: bool) -> None:
    session.choose({"dice": None})
    session.shown = ("", result, typed)
    session.ask("reveal", spoken(result))


@intent
def roll_dice(session: Session) -> None:
    _show(session, throw(_roll(session), session.dice), False)


@intent
def use_typed(session: Session) -> None:
    _show(session, _roll(session).resolve(read_faces(session.draft("dice"))), True)
    session.set_draft("dice", "")


@intent
def tap_face(session: Session, face: int) -> None:
    pool = _roll(session).pool
    faces = (*_faces_so_far(session, pool), face)
    session.set_draft("dice", " ".join(map(str, faces)))
    if len(faces) == len(pool):
        use_typed(session)


def _faces_so_far(session: Session, pool: tuple[int, ...]) -> tuple[int, ...]:
    """What has been entered, if another die can follow it. Otherwise a tap starts afresh."""
    try:
        faces = read_faces(session.draft("dice"))
    except DiceError:
        return ()
    return faces if len(faces) < len(pool) else ()


def _typed_dice(session: Session, roll: Roll) -> h.Node:
    done = len(_faces_so_far(session, roll.pool))
    return w.fold(
        "typed",
        "Use real dice",
        w.hint(f"Tap what die {done + 1} of {len(roll.pool)} shows, or type them all."),
        _faces(roll.pool[done]),
        h.form(".entry", submit(use_typed))[
            w.draft_field(session, "Your dice", "dice", placeholder="3 6 2"),
            w.button("Use these dice", {"type": "submit"}),
        ],
    )


@w.cached
def _faces(sides: int) -> h.Node:
    return h.div(".faces")[
        (h.button(tap(tap_face, n), type="button")[die(sides, n)] for n in range(1, sides + 1))
    ]


def _house_rules(asked: Asked) -> h.Node:
    switches = asked.game.switches
    on = read.several(asked.choices, "rules", [switch.id for switch in switches])
    relevant = [(switch.id, switch.label) for switch in switches if asked.move in switch.moves]
    count = len(dict(relevant).keys() & on)
    title = f"House rules ({count} on)" if count else "House rules"
    return w.fold("rules", title, w.pick_some("For this roll", "rules", relevant, on))


@intent
def call_for_roll(session: Session) -> None:
    asked = _asked(session)
    choices = {name: value for name, value in session.route.params.items() if name != "dice"}
    session.ask("copy", session.address + href("roll", asked.game.id, asked.move, **choices))


def _call(session: Session) -> h.Node:
    return w.button("Call for this roll", tap(call_for_roll), "megaphone", "wide")


@w.cached
def _moves(game_id: str, current: str) -> h.Node:
    screens: Screens = screens_for(game_id)
    return h.nav(".tiles", aria_label="Other moves")[
        (
            h.a(".tile", href=href("roll", game_id, move))[icon(screens.icons[move]), named.name]
            for move, named in screens.game.moves.items()
            if move != current
        )
    ]
