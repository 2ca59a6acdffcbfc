"""The parts of a roll that its own screen and a sheet both show."""

from contextlib import suppress
from dataclasses import replace

import htpy as h
from markupsafe import Markup

from highestdie.core import Entry, Result, Roll
from highestdie.core import choices as read
from highestdie.core.dice import check_faces, describe_pool, find_faces, read_faces
from highestdie.core.errors import DiceError
from highestdie.core.rolls import throw
from highestdie.ui.kit import box, cached, die, icon, w
from highestdie.ui.parts import posting
from highestdie.ui.parts.results import odds_bar, result_card
from highestdie.ui.parts.screens import SCREENS, screens_for
from highestdie.ui.state import REPEATS, Session, asking, href, intent, seats, submit, tap
from highestdie.ui.state.asking import NOBODY, Asked

_SAID = (("Question", "question"), ("Goal", "goal"), ("At risk", "risk"))


def on_screen(session: Session) -> Asked:
    """The roll that the current route asks for: a roll link's, or a sheet's own."""
    route = session.route
    if route.part(0) == "sheet":
        seat = seats.find(session, route.part(1))
        move = SCREENS[seat.game.id].sheet_move(seat.state)
        return asking.ask(session, seat.game, move, {**route.params, "as": seat.key, "dice": ""})
    game = screens_for(route.part(1)).game
    return asking.ask(session, game, route.part(2) or next(iter(game.moves)), route.params)


@cached
def choices(session: Session, asked: Asked) -> h.Node:
    stakes = [h.p(".stakes", dir="auto")[h.b[f"{label}: "], text] for label, text in _said(asked)]
    # The wrapper is always there, so that stakes appearing never move a field being typed in.
    own = w.card("", box(".stack", stakes), SCREENS[asked.game.id].roll_choices(session, asked))
    return own, box(
        ".folds",
        _typed_dice(session, asked.roll),
        _house_rules(asked),
        w.button("Call for this roll", tap(call_for_roll), "megaphone"),
        w.link("Read this rule", href("rules", asked.game.id, asked.move), "book-open"),
    )


@cached
def dock(session: Session, roll: Roll) -> h.Node:
    """The main button. Once real dice are typed in full, it must not roll others over them."""
    typed: tuple[int, ...] = ()
    if text := session.draft("dice"):
        with suppress(DiceError):
            check_faces(roll.pool, faces := find_faces(text, roll.pool))
            typed = faces
    dice = " ".join(map(str, typed)) or describe_pool(roll.pool)
    action = {**tap(use_typed if typed else roll_dice), "data-testid": "roll", "data-pool": dice}
    button = w.button(
        "Use mine" if typed else "Roll", action, None if typed else "dices", "primary"
    )
    return box("#dock.dock.launch", odds_bar(roll), button)


def _said(asked: Asked) -> list[tuple[str, str]]:
    return [(label, asked.choices[name]) for label, name in _SAID if name in asked.choices]


def result(session: Session, asked: Asked, where: str = "") -> h.Node:
    """The result on screen, with what has followed it and what may."""
    screens = SCREENS[asked.game.id]
    if "dice" in asked.choices:
        try:
            return result_card(screens, asked.roll.resolve(read_faces(asked.choices["dice"])), True)
        except DiceError as refusal:
            return w.alert(f"The dice in this link don't fit. {refusal}")
    if not (shown := asking.shown(session, where)):
        return None
    thrown = shown.result
    if asked.seat and asked.seat.member:
        # One phone rolls for everyone at a table, so each result says whose it is.
        thrown = replace(thrown, title=f"{shown.entry.who}: {thrown.title}")
    return result_card(
        screens,
        thrown,
        shown.entry.typed,
        # With one wrapper, each result has the same parts, and only those that differ are patched.
        box(
            ".stack.onward",
            [h.p(".since", dir="auto")[icon("check"), each.text] for each in shown.since],
            screens.after_roll(session, asked, shown),
        ),
        posting.copier(session, "Copy as a post", tap(copy_result, where)),
    )


@intent
def copy_result(session: Session, where: str) -> None:
    if shown := asking.shown(session, where):
        posting.copy_entries(session, (shown.entry, *shown.since))


def _to_roll(session: Session) -> Asked:
    """The roll on screen, made for real. One shown with dice keeps the choices that it showed."""
    if "dice" not in (asked := on_screen(session)).choices:
        return asked
    session.choose({"dice": None, "as": NOBODY, "rules": asked.choices.get("rules", "none")})
    return on_screen(session)


def _record(session: Session, asked: Asked, thrown: Result, *, typed: bool) -> None:
    own, marks = SCREENS[asked.game.id].details(session, asked)
    details = tuple(f"{label}: {text}" for label, text in (*_said(asked), *own) if text.strip())
    asking.record(session, asked, Entry(result=thrown, typed=typed, details=details, marks=marks))
    SCREENS[asked.game.id].landed(session, asked, thrown)


@intent
def roll_dice(session: Session) -> None:
    asked = _to_roll(session)
    _record(session, asked, throw(asked.roll, session.dice), typed=False)


@intent
def use_typed(session: Session) -> None:
    asked = _to_roll(session)
    faces = find_faces(session.draft("dice"), asked.roll.pool)
    _record(session, asked, asked.roll.resolve(faces), typed=True)
    session.set_draft("dice", "")


@intent
def tap_face(session: Session, face: int) -> None:
    pool = on_screen(session).roll.pool
    faces = (*_faces_so_far(session, pool), face)
    session.set_draft("dice", " ".join(map(str, faces)))
    if len(faces) == len(pool):
        use_typed(session)


def _faces_so_far(session: Session, pool: tuple[int, ...]) -> tuple[int, ...]:
    """What has been entered, if another die can follow it. Otherwise a tap starts afresh."""
    try:
        faces = find_faces(text, pool) if (text := session.draft("dice")) else ()
    except DiceError:
        return ()
    return faces if len(faces) < len(pool) else ()


def _typed_dice(session: Session, roll: Roll) -> h.Node:
    example = " ".join("362514253625"[: len(roll.pool)])
    field = w.draft_field(session, "Your dice", "dice", placeholder=example)
    return _typed_fold(roll.pool, len(_faces_so_far(session, roll.pool)), field)


@cached
def _typed_fold(pool: tuple[int, ...], done: int, field: Markup) -> h.Node:
    sides = pool[done]
    which = f"die {done + 1} of {len(pool)}" if len(pool) > 1 else "your die"
    faces = (
        h.button(tap(tap_face, n), REPEATS, type="button")[die(sides, n)]
        for n in range(1, sides + 1)
    )
    return w.fold(
        "typed",
        "Use real dice",
        w.hint(f"Tap what {which} shows. Or type the faces, or paste your forum roller's line."),
        h.div(".faces")[faces],
        h.form(".entry", submit(use_typed))[field, w.button("Use these dice", {"type": "submit"})],
    )


def _house_rules(asked: Asked) -> h.Node:
    known = [switch.id for switch in asked.game.switches]
    on = read.several(asked.choices, "rules", known)
    relevant = [(each.id, each.label) for each in asked.game.switches if asked.move in each.moves]
    count = len(dict(relevant).keys() & on)
    title = f"House rules ({count} on)" if count else "House rules"
    return w.fold("rules", title, w.pick_some("For this roll", "rules", relevant, on))


@intent
def call_for_roll(session: Session) -> None:
    """Copy a link with the choices made here. The rest will come from each reader's character."""
    asked = on_screen(session)
    chosen = {**session.route.params, "rules": asked.choices.get("rules", "")}
    personal = ("dice", "as", *SCREENS[asked.game.id].personal)
    called = {name: value for name, value in chosen.items() if name not in personal}
    session.copy(session.address + href("roll", asked.game.id, asked.move, **called))
