"""The parts of a roll that its own screen and a sheet both show."""

from contextlib import suppress

import htpy as h
from markupsafe import Markup

from highestdie.core import Character, Result, Roll, RuleError
from highestdie.core import choices as read
from highestdie.core.dice import describe_pool
from highestdie.core.errors import DiceError
from highestdie.core.events import Disclosed, Event, Hit, Noted
from highestdie.core.rolls import lowest
from highestdie.core.schema import Audience
from highestdie.core.throwing import Rolled
from highestdie.core.typed_dice import MOST_TYPED, read_faces
from highestdie.exchange.receiving import receive
from highestdie.exchange.terms import move_to_table, remember_terms
from highestdie.formats.envelopes import Envelope
from highestdie.formats.links import write_link
from highestdie.language import tr, translated
from highestdie.ui.kit import box, cached, die, icon, w
from highestdie.ui.kit.html import render
from highestdie.ui.parts import answering, teaching
from highestdie.ui.parts.results import odds_bar, result_card
from highestdie.ui.parts.screens import SCREENS, screens_for
from highestdie.ui.state import (
    REPEATS,
    SeatKey,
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
from highestdie.ui.state.asking import NOBODY, TYPED, Asked, Shown
from highestdie.ui.state.route import Route
from highestdie.wording.events import sentence
from highestdie.wording.rolls import stakes

_WAITS = tr("This goes beyond the call, so it counts only if the GM allows it.")


def on_screen(session: Session) -> Asked:
    """The roll that the current route asks for: a call's, a sheet's own, or a roll link's."""
    route = session.route
    if (envelope := session.held(Envelope)) and envelope.call:
        return calling.asked_by(session, envelope, envelope.call)
    if route.part(0) in ("sheet", "table"):
        seat = seats.find(session, route.part(1))
        seat = seat if route.part(0) == "sheet" else (seat.party or [seat])[-1]
        move = SCREENS[seat.game.id].sheet_move(seat.holding(Character))
        return asking.ask_of(seat, move, {**route.params, "dice": ""})
    if "call" in route.params and SeatKey(route.params.get("as", "")).member:
        seat = seats.find(session, route.params["as"])
        return calling.asked_at_table(session, seat, route.params["call"])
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
        and w.button(tr("Copy a link to this roll"), tap(copy_roll_link), "link"),
        teaching.explained(asked.game, "choices", tuple(term for term, _ in asked.game.terms)),
        w.link(tr("Read this rule"), href("rules", asked.game.id, asked.move), "book-open"),
    )


def _shown(session: Session, asked: Asked, where: str = "") -> Shown | None:
    """A result is only ever its own character's, though a replacement may now be on its screen."""
    shown = asking.shown(session, where) or asking.unsettled(session, asked)
    theirs = shown and asked.seat and shown.rolled.character not in ("", asked.seat.character_id)
    return None if theirs else shown


def title(session: Session, asked: Asked) -> str:
    """That of the result on screen, which may have been rolled with other choices."""
    shown = _shown(session, asked)
    return (shown.result if shown else lowest(asked.roll)).title


def _next_step(session: Session, asked: Asked, shown: Shown) -> h.Node:
    decision = SCREENS[asked.game.id].decision(session, asked, shown)
    if decision or not asked.call:
        return decision
    return answering.next_step(session, asking.keeper(session, asked), shown)


def _aim_and_choice(session: Session, asked: Asked) -> Markup:
    episode = asked.seat.table.running if asked.seat and asked.seat.table else None
    half = (tr("Half done:") + " ") if episode and episode.part_way else ""
    aim = (goal := asked.choices.get("goal")) and h.p(".aim", dir="auto")[half, translated(goal)]
    return Markup(render((aim, SCREENS[asked.game.id].main_choice(session, asked))))


def dock(session: Session, asked: Asked, *, closed: bool = False) -> h.Node:
    """The main button is the next thing that play needs. A `closed` call can't be rolled again."""
    screens = SCREENS[asked.game.id]
    if asking.is_in_a_solo_episode(asked):
        first = screens.table().solo_dock(session, asked)
        return first or _launch(session, asked.roll, _aim_and_choice(session, asked))
    shown = None if TYPED in session.route.params else _shown(session, asked)
    step = _next_step(session, asked, shown) if shown else None
    if closed:
        return bool(step) and box("#dock.dock.next", box(".row.even", step))
    if not step:
        return _launch(
            session, asked.roll, screens.main_choice(session, asked) if asked.call else None
        )
    again = w.button(tr("Roll again"), tap(roll_dice) | {"data-testid": "roll"}, "dices", "plain")
    return box(
        "#dock.dock.next", box(".row.even", step), box(".again", odds_bar(asked.roll), again)
    )


@cached
def _launch(session: Session, roll: Roll, choice: Markup | None) -> h.Node:
    """Once real dice are typed in full, the button must not roll others over them."""
    typed: tuple[int, ...] = ()
    if text := session.route.params.get(TYPED):
        with suppress(DiceError):
            typed = read_faces(text, roll.pool)
    dice = " ".join(map(str, typed)) or describe_pool(roll.pool)
    action = {**tap(use_typed if typed else roll_dice), "data-testid": "roll", "data-pool": dice}
    button = w.button(
        tr("Use mine") if typed else tr("Roll"), action, None if typed else "dices", "primary"
    )
    waiting = session.is_live and _call_waiting(session)
    return box("#dock.dock.launch", waiting, choice, odds_bar(roll), button)


def _call_waiting(session: Session) -> h.Node:
    """Roll makes a roll of the player's own, which the GM's call would not count."""
    asked = on_screen(session)
    envelope = None if asked.call else live.call_for(session, asked.seat)
    if not envelope or not envelope.call or not asked.seat:
        return None
    chosen = session.route.params if envelope.call.move == asked.move else {}
    kept = {name: value for name, value in chosen.items() if name in asked.game.personal}
    to = Route.parse(write_link(envelope)).with_params({**kept, "as": asked.seat.key})
    return w.link(tr("Answer the GM's call"), str(to), "megaphone", "strong wide")


def _told_since(asked: Asked, shown: Shown) -> list[Event]:
    """A hit on someone hidden is for the GM, whose phone a called player may be holding."""
    return [
        each
        for each in shown.since
        if each.audience is Audience.PUBLIC or (isinstance(each, Hit) and not asked.call)
        if not isinstance(each, Disclosed)
    ]


def _since(event: Event) -> h.Node:
    if isinstance(event, Noted):
        return h.p(".aloud", dir="auto")[sentence(event)]
    return h.p(".since", dir="auto")[icon("check"), sentence(event)]


def result(session: Session, asked: Asked, where: str = "", *, quiet: bool = False) -> h.Node:
    """The result on screen, with what has followed it and what may. A quiet one has no post."""
    screens = SCREENS[asked.game.id]
    if "dice" in asked.choices:
        try:
            return result_card(screens, asked.roll.resolve(read_faces(asked.choices["dice"])), True)
        except DiceError as refusal:
            return w.alert(tr("The dice in this link don't fit. {refusal}", refusal=refusal))
    if not (shown := _shown(session, asked, where)):
        return None if quiet or session.route.part(0) == "sheet" else _guide(session, asked, None)
    # One phone rolls for everyone at a table, so each result says whose it is.
    who = shown.rolled.who if asked.seat and asked.seat.member and not quiet else ""
    return result_card(
        screens,
        shown.result,
        shown.rolled.typed and shown.result is shown.rolled.result,
        # With one wrapper, each result has the same parts, and only those that differ are patched.
        box(
            ".stack.onward",
            calling.waits_for_the_gm(session, asked, shown)
            and h.p(".stakes", role="status")[_WAITS],
            _guide(session, asked, shown.result),
            [*map(_since, _told_since(asked, shown))],
            screens.after_roll(session, asked, shown),
        ),
        not quiet
        and answering.view(
            session,
            asking.keeper(session, asked),
            shown,
            undecided=bool(screens.decision(session, asked, shown)),
        ),
        who=who,
    )


def _guide(session: Session, asked: Asked, thrown: Result | None) -> h.Node:
    if not asked.seat or "fail" not in asked.roll.outcomes:
        return None
    return teaching.guide(session, asked.game, asked.roll, thrown)


def _to_roll(session: Session) -> Asked:
    """The roll on screen, made for real. One shown with dice keeps the choices that it showed."""
    asked = on_screen(session)
    if closed := calling.why_closed(session, asked):
        raise RuleError(closed)
    if (envelope := session.held(Envelope)) and (seat := asked.seat):
        library = session.library
        remember_terms(library, envelope)
        move_to_table(library, library.need(seat.key), envelope.table)
        # Without the GM's changes the roll is still worth making, and the screen says why.
        receive(library, envelope)
        asked = on_screen(session)
    if "dice" not in asked.choices:
        return asked
    session.choose({"dice": None, "as": NOBODY, "rules": asked.choices.get("rules", "none")})
    return on_screen(session)


def _roll(session: Session, asked: Asked, typed: tuple[int, ...] | None = None) -> None:
    screens = SCREENS[asked.game.id]
    screens.before_roll(session, asked)
    teaching.note_roll(session)
    rolled, *hits = asking.roll(session, asked, typed)
    if isinstance(rolled, Rolled) and asked.seat:
        for each in hits:
            session.announce(f"{rolled.result.headline}. {sentence(each)}")
        screens.rolled(session, asked.seat, rolled)
    if session.route.part(0) in ("sheet", "table") or asking.is_in_a_solo_episode(asked):
        _forget_stakes(session, alone=bool(asked.seat and asked.seat.solo))


def _forget_stakes(session: Session, *, alone: bool) -> None:
    """They belong to one roll, unless they are a link's. Alone, so does whatever helped."""
    names = ("goal", "risk", "death", *(("helps", "help") if alone else ()))
    if not session.route.params.keys().isdisjoint(names):
        session.choose(dict.fromkeys(names), session.visit.showing)


@intent
def roll_dice(session: Session) -> None:
    _roll(session, _to_roll(session))


@intent
def roll_at_once(session: Session, link: str) -> None:
    session.go(link, replace=session.route.path == Route.parse(link).path)
    roll_dice(session)


@intent
def use_typed(session: Session) -> None:
    faces = read_faces(session.route.params.get(TYPED, ""), on_screen(session).roll.pool)
    _roll(session, _to_roll(session), faces)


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
    return faces if len(faces) < len(pool) and max(faces, default=0) <= max(pool) else ()


def _typed_dice(session: Session, roll: Roll) -> h.Node:
    example = " ".join("362514253625"[: len(roll.pool)])
    text = session.route.params.get(TYPED, "")
    field = w.text_field(
        tr("Your dice"), text, typing(enter_dice), id="my-dice", placeholder=example
    )
    done = len(_faces_so_far(session, roll.pool))
    return _typed_fold(roll.pool, done, field, "" if done else text)


def as_read(text: str, pool: tuple[int, ...]) -> h.Node:
    """The dice that some text would give, or why it gives none."""
    try:
        faces = read_faces(text, pool)
    except DiceError as refusal:
        return w.hint(str(refusal))
    return box(
        ".as-read", tr("Read as"), [*map(die, pool, faces)], data_read=" ".join(map(str, faces))
    )


@cached
def _typed_fold(pool: tuple[int, ...], done: int, field: Markup, text: str) -> h.Node:
    sides = pool[done]
    which = (
        tr("Tap what die {done} of {count} shows.", done=done + 1, count=len(pool))
        if pool[1:]
        else tr("Tap what your die shows.")
    )
    faces = (
        h.button(tap(tap_face, n), REPEATS, type="button")[die(sides, n)]
        for n in range(1, sides + 1)
    )
    return w.fold(
        "typed",
        tr("Use real dice"),
        w.hint(" ".join((which, tr("Or type the faces, or paste your forum roller's line.")))),
        h.div(".faces")[faces],
        h.form(".entry", submit(use_typed))[
            field, w.button(tr("Use these dice"), {"type": "submit"})
        ],
        box("", text.strip() and as_read(text, pool), role="status"),
    )


def _house_rules(asked: Asked) -> h.Node:
    known = [switch.id for switch in asked.game.switches]
    on = read.several(asked.choices, "rules", known)
    relevant = [(each.id, each.label) for each in asked.game.switches if asked.move in each.moves]
    count = len(dict(relevant).keys() & on)
    title = tr("House rules ({count} on)", count=count) if count else tr("House rules")
    return w.fold("rules", title, w.pick_some(tr("For this roll"), "rules", relevant, on))


@intent
def copy_roll_link(session: Session) -> None:
    """Copy a link with the choices made here. The rest will come from each reader's character."""
    asked = on_screen(session)
    chosen = {**session.route.params, "rules": asked.choices.get("rules") or "none"}
    personal = ("dice", "as", TYPED, *asked.game.personal)
    called = {name: value for name, value in chosen.items() if name not in personal}
    session.copy(session.address + href("roll", asked.game.id, asked.move, **called))
