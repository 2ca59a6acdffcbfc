"""The parts of a roll that its own screen and a sheet both show."""

from contextlib import suppress
from dataclasses import replace

import htpy as h
from markupsafe import Markup

from highestdie.core import Character, Entry, Result, Roll, RuleError
from highestdie.core import choices as read
from highestdie.core.dice import describe_pool
from highestdie.core.errors import DiceError
from highestdie.core.game import stakes
from highestdie.core.items import find
from highestdie.core.rolls import throw
from highestdie.core.typed_dice import MOST_TYPED, read_faces
from highestdie.exchange.landing import LANDED
from highestdie.exchange.sealing import sealed_faces
from highestdie.formats.links import write_link
from highestdie.formats.parcels import Parcel
from highestdie.ui.kit import box, cached, die, icon, w
from highestdie.ui.parts import answering, teaching
from highestdie.ui.parts.results import odds_bar, result_card
from highestdie.ui.parts.screens import SCREENS, screens_for
from highestdie.ui.state import (
    REPEATS,
    Session,
    asking,
    calling,
    href,
    intent,
    live,
    seats,
    submit,
    tap,
    typing,
)
from highestdie.ui.state.asking import NOBODY, TYPED, Asked
from highestdie.ui.state.route import Route


def on_screen(session: Session) -> Asked:
    """The roll that the current route asks for: a call's, a sheet's own, or a roll link's."""
    route = session.route
    if (parcel := session.held(Parcel)) and parcel.call:
        return calling.asked_by(session, parcel, parcel.call)
    if route.part(0) in ("sheet", "table"):
        seat = seats.find(session, route.part(1))
        seat = seat if route.part(0) == "sheet" else (seat.party or [seat])[-1]
        move = SCREENS[seat.game.id].sheet_move(seat.holding(Character))
        return asking.ask_of(seat, move, {**route.params, "dice": ""})
    game = screens_for(route.part(1)).game
    return asking.ask(session, game, route.part(2) or next(iter(game.moves)), route.params)


@cached
def choices(session: Session, asked: Asked) -> h.Node:
    said = () if asked.call else stakes(asked.choices)
    named = [h.p(".stakes", dir="auto")[h.b[f"{label}: "], text] for label, text in said]
    # The wrapper is always there, so that stakes appearing never move a field being typed in.
    own = w.card("", box(".stack", named), SCREENS[asked.game.id].roll_choices(session, asked))
    return own, box(
        ".folds",
        _typed_dice(session, asked.roll),
        not asked.call and _house_rules(asked),
        not (asked.call or (asked.seat and asked.seat.solo))
        and w.button("Call for this roll", tap(call_for_roll), "megaphone"),
        teaching.explained(asked.game, "choices", " ".join(term for term, _ in asked.game.terms)),
        w.link("Read this rule", href("rules", asked.game.id, asked.move), "book-open"),
    )


@cached
def dock(session: Session, roll: Roll) -> h.Node:
    """The main button. Once real dice are typed in full, it must not roll others over them."""
    typed: tuple[int, ...] = ()
    if text := session.route.params.get(TYPED):
        with suppress(DiceError):
            typed = read_faces(text, roll.pool)
    dice = " ".join(map(str, typed)) or describe_pool(roll.pool)
    action = {**tap(use_typed if typed else roll_dice), "data-testid": "roll", "data-pool": dice}
    button = w.button(
        "Use mine" if typed else "Roll", action, None if typed else "dices", "primary"
    )
    waiting = session.is_live and _call_waiting(session)
    return box("#dock.dock.launch", waiting, odds_bar(roll), button)


def _call_waiting(session: Session) -> h.Node:
    """Roll makes a roll of the player's own, which the GM's call would not count."""
    asked = on_screen(session)
    room = None if asked.call else live.room_of(session, asked.seat)
    if not room or not (parcel := live.call_for_me(session, room)) or not parcel.call:
        return None
    kept = {k: v for k, v in session.route.params.items() if k in asked.game.personal}
    to = Route.parse(write_link(parcel)).with_params(
        {**kept} if parcel.call.move == asked.move else {}
    )
    return w.link("Answer the GM's call", str(to), "megaphone", "strong wide")


def result(session: Session, asked: Asked, where: str = "", *, quiet: bool = False) -> h.Node:
    """The result on screen, with what has followed it and what may. A quiet one has no post."""
    screens = SCREENS[asked.game.id]
    if "dice" in asked.choices:
        try:
            return result_card(screens, asked.roll.resolve(read_faces(asked.choices["dice"])), True)
        except DiceError as refusal:
            return w.alert(f"The dice in this link don't fit. {refusal}")
    if not (shown := asking.shown(session, where) or asking.unsettled(session, asked)):
        return None if quiet or session.route.part(0) == "sheet" else _guide(session, asked, None)
    thrown = shown.result
    if asked.seat and asked.seat.member and not quiet:
        # One phone rolls for everyone at a table, so each result says whose it is.
        thrown = replace(thrown, title=f"{shown.entry.who}: {thrown.title}")
    return result_card(
        screens,
        thrown,
        shown.entry.typed,
        # With one wrapper, each result has the same parts, and only those that differ are patched.
        box(
            ".stack.onward",
            _guide(session, asked, thrown),
            [h.p(".since", dir="auto")[icon("check"), each.text] for each in shown.since],
            screens.after_roll(session, asked, shown),
        ),
        not quiet and answering.view(session, asking.keeper(session, asked), shown),
    )


def _guide(session: Session, asked: Asked, thrown: Result | None) -> h.Node:
    if not asked.seat or "fail" not in asked.roll.outcomes:
        return None
    return teaching.guide(session, asked.game, asked.roll, asked.choices.get("risk", ""), thrown)


def _to_roll(session: Session) -> Asked:
    """The roll on screen, made for real. One shown with dice keeps the choices that it showed."""
    if parcel := session.held(Parcel):
        # Without the GM's changes the roll is still worth making, and the screen says why.
        with suppress(RuleError):
            calling.take_updates(session, parcel)
    if "dice" not in (asked := on_screen(session)).choices:
        return asked
    session.choose({"dice": None, "as": NOBODY, "rules": asked.choices.get("rules", "none")})
    return on_screen(session)


def _record(session: Session, asked: Asked, thrown: Result, *, typed: bool) -> None:
    seat, screens = asked.seat, SCREENS[asked.game.id]
    if session.visit.showing:
        session.set_setting(teaching.GUIDE, "")
    earlier = asked.call and seat and answering.earlier(session, seat, asked.call)
    if seat and earlier and (earlier.result, earlier.typed) == (thrown, typed):
        asking.show(session, seat, earlier)
        return
    asking.record(
        session, asked, Entry(result=thrown, typed=typed, marks=screens.before_roll(session, asked))
    )
    target = asked.choices.get("target", "")
    if seat and seat.table and (played := asked.game.land(seat.table, target, thrown)):
        hidden = find(seat.table.opponents, target).hidden
        seats.change(
            session, seat.host, played[0], Entry(played[1], marks=(LANDED,), private=hidden)
        )
        session.announce(f"{thrown.headline}. {played[1]}")
    if seat:
        screens.rolled(session, seat, thrown)


@intent
def roll_dice(session: Session) -> None:
    asked = _to_roll(session)
    if asked.call and asked.seat:
        thrown = asked.roll.resolve(
            sealed_faces(asked.call.key, asked.seat.character_id, asked.roll.pool)
        )
    else:
        thrown = throw(asked.roll, session.dice)
    _record(session, asked, thrown, typed=False)


@intent
def roll_at_once(session: Session, link: str) -> None:
    session.go(link, replace=session.route.path == Route.parse(link).path)
    roll_dice(session)


@intent
def use_typed(session: Session) -> None:
    faces = read_faces(session.route.params.get(TYPED, ""), on_screen(session).roll.pool)
    asked = _to_roll(session)
    _record(session, asked, asked.roll.resolve(faces), typed=True)


@intent
def tap_face(session: Session, face: int) -> None:
    pool = on_screen(session).roll.pool
    faces = (*_faces_so_far(session, pool), face)
    enter_dice(session, " ".join(map(str, faces)))
    if len(faces) == len(pool):
        use_typed(session)


@intent
def enter_dice(session: Session, text: str) -> None:
    """They stay in this screen's address, so they reach no other roll."""
    session.choose({TYPED: text[: MOST_TYPED + 1] or None}, session.visit.showing)


def _faces_so_far(session: Session, pool: tuple[int, ...]) -> tuple[int, ...]:
    """What has been entered, if another die can follow it. Otherwise a tap starts afresh."""
    try:
        faces = read_faces(session.route.params.get(TYPED, ""))
    except DiceError:
        return ()
    return faces if len(faces) < len(pool) else ()


def _typed_dice(session: Session, roll: Roll) -> h.Node:
    example = " ".join("362514253625"[: len(roll.pool)])
    text = session.route.params.get(TYPED, "")
    field = w.text_field("Your dice", text, typing(enter_dice), id="my-dice", placeholder=example)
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
    chosen = {**session.route.params, "rules": asked.choices.get("rules") or "none"}
    personal = ("dice", "as", TYPED, *asked.game.personal)
    called = {name: value for name, value in chosen.items() if name not in personal}
    session.copy(session.address + href("roll", asked.game.id, asked.move, **called))
