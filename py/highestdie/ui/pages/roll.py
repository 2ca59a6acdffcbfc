"""A move's own screen: choices, odds, the roll and its result."""

import htpy as h
from markupsafe import Markup

from highestdie.core import choices as read
from highestdie.core.dice import describe_pool, read_faces
from highestdie.core.errors import DiceError, RefusedError
from highestdie.core.rolls import Result, Roll, throw
from highestdie.ui import asking, posting, seats
from highestdie.ui import widgets as w
from highestdie.ui.asking import NOBODY, Asked
from highestdie.ui.dice_art import die
from highestdie.ui.games import SCREENS, screens_for
from highestdie.ui.icons import icon
from highestdie.ui.intents import intent, submit, tap
from highestdie.ui.results import odds_bar, result_card
from highestdie.ui.route import href
from highestdie.ui.screens import Page, banner
from highestdie.ui.session import Session

_SAID = (("Question", "question"), ("Goal", "goal"), ("At risk", "risk"))


def _asked(session: Session) -> Asked:
    route = session.route
    game = screens_for(route.part(1)).game
    return asking.ask(session, game, route.part(2) or next(iter(game.moves)), route.params)


def page(session: Session) -> Page:
    screens = screens_for(session.route.part(1))
    game = screens.game
    try:
        asked = _asked(session)
        roll = asked.roll
        choices = screens.roll_choices(session, asked)
    except RefusedError as refusal:
        trouble = w.alert(f"This link can't be rolled. {refusal}")
        body = (banner(screens, "Pick a move"), trouble, _moves(game.id, "", ""))
        return Page("Pick a move", body, game.id, "roll")

    move = game.moves[asked.move]
    stakes = [h.p(".stakes", dir="auto")[h.b[f"{label}: "], text] for label, text in _said(asked)]
    rules = w.link("Read this rule", href("rules", game.id, asked.move), "book-open")
    call = w.button("Call for this roll", tap(call_for_roll), "megaphone")
    extras = h.div(".folds")[_typed_dice(session, roll), _house_rules(asked), call, rules]
    others = _moves(game.id, asked.move, session.route.params.get("as", ""))
    action = {**tap(roll_dice), "data-testid": "roll", "data-pool": describe_pool(roll.pool)}
    return Page(
        move.name,
        (
            _banner(game.id, asked.move),
            _roller(session, asked),
            h.div(".columns")[
                h.div("#outcome.stack")[_result(session, asked, roll)],
                h.div("#choices.stack")[w.card("", choices, stakes), extras, others],
            ],
            h.div("#dock.dock.launch")[
                odds_bar(roll), w.button("Roll", action, "dices", "primary")
            ],
        ),
        game.id,
        "sheet" if asked.seat else "roll",
        asking.keeper(session, asked).record,
    )


@w.cached
def _banner(game_id: str, move: str) -> h.Node:
    return banner(SCREENS[game_id], *SCREENS[game_id].game.moves[move])


def _roller(session: Session, asked: Asked) -> h.Node:
    """Who is rolling, with the way back to their sheet."""
    if seat := asked.seat:
        back = w.link(seat.state.title, href("sheet", seat.key), "arrow-left", "plain")
        other = w.button("No character", tap(w.choose, "as", NOBODY), style="plain quiet")
        return h.div(".row.spread.roller")[back, other]
    active = seats.active(session, asked.game)
    if active is None or "dice" in asked.choices:
        return None
    return w.row(
        w.button(f"Roll as {active.state.title}", tap(roll_as, active.key), "user-round", "plain")
    )


@intent
def roll_as(session: Session, key: str) -> None:
    session.choose({**dict.fromkeys(session.route.params), "as": key})


def _said(asked: Asked) -> list[tuple[str, str]]:
    return [(label, asked.choices[name]) for label, name in _SAID if name in asked.choices]


def _result(session: Session, asked: Asked, roll: Roll) -> h.Node:
    if "dice" in asked.choices:
        try:
            return result_card(roll.resolve(read_faces(asked.choices["dice"])), True)
        except DiceError as refusal:
            return w.alert(f"The dice in this link don't fit. {refusal}")
    shown = asking.shown(session)
    if not shown or not shown.entry.result:
        return h.div(".waiting-dice", aria_hidden="true")[(die(n, n) for n in roll.pool)]
    entry, last = shown.entry, (shown.entry, *shown.since)[-1]
    return result_card(
        shown.entry.result,
        entry.typed,
        [h.p(".since", dir="auto")[icon("check"), each.text] for each in shown.since],
        SCREENS[asked.game.id].after_roll(session, asked, shown),
        posting.entries_copier(session, asking.keeper(session, asked).record.id, entry.n, last.n),
    )


def _to_roll(session: Session) -> Asked:
    """The roll on screen, made for real. One shown with dice keeps the choices that it showed."""
    if "dice" in session.route.params:
        shown_with = session.route.params.get("rules") or "none"
        session.choose({"dice": None, "as": NOBODY, "rules": shown_with})
    return _asked(session)


def _record(session: Session, asked: Asked, result: Result, *, typed: bool) -> None:
    said = (*_said(asked), *SCREENS[asked.game.id].details(asked))
    details = tuple(f"{label}: {text}" for label, text in said if text.strip())
    asking.record(session, asked, asking.rolled(result, typed=typed, details=details))


@intent
def roll_dice(session: Session) -> None:
    asked = _to_roll(session)
    _record(session, asked, throw(asked.roll, session.dice), typed=False)


@intent
def use_typed(session: Session) -> None:
    asked = _to_roll(session)
    _record(session, asked, asked.roll.resolve(read_faces(session.draft("dice"))), typed=True)
    session.set_draft("dice", "")


@intent
def tap_face(session: Session, face: int) -> None:
    pool = _asked(session).roll.pool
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
    return _typed_fold(roll.pool, len(_faces_so_far(session, roll.pool)), _typed_field(session))


def _typed_field(session: Session) -> Markup:
    return w.draft_field(session, "Your dice", "dice", placeholder="3 6 2")


@w.cached
def _typed_fold(pool: tuple[int, ...], done: int, field: Markup) -> h.Node:
    sides = pool[done]
    faces = (h.button(tap(tap_face, n), type="button")[die(sides, n)] for n in range(1, sides + 1))
    return w.fold(
        "typed",
        "Use real dice",
        w.hint(f"Tap what die {done + 1} of {len(pool)} shows, or type them all."),
        h.div(".faces")[faces],
        h.form(".entry", submit(use_typed))[field, w.button("Use these dice", {"type": "submit"})],
    )


def _house_rules(asked: Asked) -> h.Node:
    known = [switch.id for switch in asked.game.switches]
    return _rules_fold(asked.game.id, asked.move, read.several(asked.choices, "rules", known))


@w.cached
def _rules_fold(game_id: str, move: str, on: tuple[str, ...]) -> h.Node:
    switches = SCREENS[game_id].game.switches
    relevant = [(switch.id, switch.label) for switch in switches if move in switch.moves]
    count = len(dict(relevant).keys() & on)
    title = f"House rules ({count} on)" if count else "House rules"
    return w.fold("rules", title, w.pick_some("For this roll", "rules", relevant, on))


@intent
def call_for_roll(session: Session) -> None:
    """Copy a link with the choices made here. The rest will come from each reader's character."""
    asked = _asked(session)
    chosen = {**session.route.params, "rules": asked.choices.get("rules", "")}
    choices = {name: value for name, value in chosen.items() if name not in ("dice", "as")}
    session.ask("copy", session.address + href("roll", asked.game.id, asked.move, **choices))


@w.cached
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
