"""The card that leads a GM through an episode: what is next, and the tap that does it."""

import htpy as h

from highestdie.core import Table, campaigns, leading, timing
from highestdie.core.bookkeeping import TimerSwitched
from highestdie.core.items import find, keyed
from highestdie.core.lore import Clock, Person
from highestdie.core.plots import Ending, Episode, PlannedScene
from highestdie.core.slots import all_text
from highestdie.core.subjects import avoided
from highestdie.language import in_a_row, tr, translated, trn
from highestdie.ui.kit import Form, box, cached, w
from highestdie.ui.pages.table import episode as episodes
from highestdie.ui.pages.table.adventure import briefs
from highestdie.ui.pages.table.city import cast
from highestdie.ui.pages.table.city.scene import copy_opening
from highestdie.ui.parts import drafting, ending, posting, veils
from highestdie.ui.state import REPEATS, Seat, Session, href, intent, seats, tap


@intent
def open_scene(session: Session, seat: Seat) -> None:
    table, events = leading.open_scene(seat.holding(Table))
    seats.tell(session, seat, (timing.running(table, session.clock()), events))
    session.set_setting(f"scene:{seat.key}", events[0].scene)
    session.focus("at-scene", at_top=True)
    if table.by_post:
        copy_opening(session, seats.find(session, seat.key), events[0].scene)


@intent
def leave_scene(session: Session, seat: Seat) -> None:
    seats.tell(session, seat, leading.leave_scene(seat.holding(Table)))
    session.focus("lead", at_top=True)


@intent
def call(session: Session, seat: Seat, scene_key: str, key: str) -> None:
    """It opens a draft, as any call does."""
    episode = seat.holding(Table).needs_episode()
    scene = find(episode.scenes, scene_key)
    ready, is_climax = find(scene.tries, key), scene is episode.scenes[-1]
    session.set_setting(f"scene:{seat.key}", scene_key)
    is_a_blow = is_climax and ready.move in seat.game.aimed_moves
    drafting.open_ready(session, seat, ready, episode.opponent if is_a_blow else "")


@intent
def conclude(session: Session, seat: Seat, how: Ending) -> None:
    table, events = leading.conclude(seat.holding(Table), how)
    table = campaigns.with_usual_fates(table) if table.resting else table
    seats.tell(session, seat, (table, events))
    if table.by_post:
        posting.copy_events(session, events)


@intent
def switch_timer(session: Session, seat: Seat, on: bool) -> None:
    switch = timing.running if on else timing.paused
    seats.play(session, seat, (switch(seat.holding(Table), session.clock()), TimerSwitched(on)))


def _timer(form: Form, table: Table, episode: Episode) -> h.Node:
    if not episode.minutes:
        return None
    is_on = bool(episode.running_since)
    left, to_drop = timing.outlook(table, form.session.clock() if is_on else 0)
    words = trn("{count} minute left.", "{count} minutes left.", left)
    if not is_on:
        words = trn(
            "Paused, with {count} minute left.", "Paused, with {count} minutes left.", max(0, left)
        )
    if not (is_on or episode.played):
        words = tr("{left} minutes. The timer starts when play does.", left=left)
    elif left <= 0:
        words = tr("The slot is over. End on the next roll.")
    if to_drop:
        words += " " + tr(
            "Time is short. Skip: {to_drop}.",
            to_drop=in_a_row(f"“{translated(each.title)}”" for each in to_drop),
        )
    label = tr("Pause the timer") if is_on else tr("Start the timer")
    return box(
        ".line",
        h.p(".caution" if to_drop or left <= 0 else ".hint", data_ticks="")[words],
        w.button(label, tap(switch_timer, form.seat, not is_on), "timer", "bare outlined"),
    )


def _opening(seat: Seat, table: Table, episode: Episode) -> h.Node:
    is_new, has_begun = not table.knows(episode.opening), leading.has_begun(table)
    veiled = veils.text(
        seat,
        tr("the opening and the goal"),
        "opening",
        (episode.opening, episode.goal),
        is_new and (h.p(".label")[tr("Read aloud")], briefs.aloud(episode.opening)),
        briefs.said(tr("Goal"), episode.goal),
    )
    if has_begun:
        return veiled
    about = w.hint(tr("For you alone. Tell each player theirs: it may quote their secret."))
    hooks = w.fold("hooks", tr("What draws each one in"), about, briefs.hooks(episode))
    return (
        veiled,
        table.by_post
        and not is_new
        and veils.copier(tr("the opening"), episode.opening, episode.goal),
        bool(episode.hooks) and box(".folds.inner", hooks),
    )


def _plan(seat: Seat, table: Table, episode: Episode) -> h.Node:
    if not (clock := table.city.get(Clock, episode.clock)):
        return None
    filling = tap(cast.move_clock, seat, episode.clock, 1) | REPEATS
    about = (
        tr("It is too late: they lose.")
        if clock.is_full
        else tr("Advance it when they fail or dawdle.")
    )
    return (
        briefs.clock(
            clock,
            about,
            not clock.is_full
            and w.button(tr("Advance the plan"), filling, "plus", "bare outlined"),
        ),
        [
            veils.text(seat, tr("this step of the plan"), "plan", (each,), briefs.aloud(each))
            for each in leading.steps_taken(episode, clock)[-1:]
        ],
    )


def endings(seat: Seat, episode: Episode) -> h.Node:
    """Each is told to the table as it is tapped."""
    choices = (
        w.chip(label, False, tap(conclude, seat, how), translated(episode.words_for(how)))
        for how, label in briefs.ENDINGS.items()
    )
    if seat.holding(Table).by_post:
        return w.group(tr("How does it end? Tap one to copy it to post"), choices, "list")
    return w.group(tr("How does it end? Tap one to tell them"), choices, "list")


def _ahead(seat: Seat, table: Table, episode: Episode, scene: PlannedScene) -> h.Node:
    is_climax = scene is episode.scenes[-1]
    return (
        box(
            ".stack.veiled",
            briefs.said(tr("Where"), table.city.name_of(scene.place)),
            h.p(".label")[tr("Read aloud")],
            briefs.aloud(scene.aloud),
            briefs.people(seat, table.city, episode, scene),
            box(".row", veils.badge()),
        ),
        w.button(tr("Open the scene"), tap(open_scene, seat), "drama", "strong wide"),
        not is_climax and w.button(tr("Skip this scene"), tap(leave_scene, seat), style="plain"),
    )


def _under_way(seat: Seat, table: Table, episode: Episode, scene: PlannedScene) -> h.Node:
    ready = (
        w.chip(
            translated(each.goal),
            False,
            tap(call, seat, scene.key, key),
            each.risk and tr("Risk: {risk}", risk=translated(each.risk)),
        )
        for key, each in keyed(scene.tries).items()
        if each.goal
    )
    clue = briefs.said(tr("Clue"), scene.clue)
    return (
        briefs.said(tr("Their part"), scene.role),
        briefs.last_time(table.city.get(Person, scene.person)),
        briefs.said(tr("In the way"), scene.obstacle),
        any(each.goal for each in scene.tries)
        and w.group(tr("Tap a roll to call it"), ready, "list"),
        clue and veils.text(seat, tr("the clue"), "clue", (scene.clue,), clue),
        clue
        and table.by_post
        and table.knows(scene.clue)
        and veils.copier(tr("the clue"), scene.clue),
        scene is not episode.scenes[-1]
        and w.button(tr("Next scene"), tap(leave_scene, seat), "chevron-right", "strong wide"),
    )


def _untold(seat: Seat, table: Table, episode: Episode, at: int) -> h.Node:
    """The story hangs on its clues and its twist, so each is offered until it is told."""

    def offer(what: str, part: str, label: str, text: str) -> h.Node:
        is_due = text.strip() and not table.knows(text)
        return is_due and veils.text(seat, what, part, (text,), briefs.said(label, text))

    clues = [
        offer(
            tr("the clue of “{name}”", name=translated(each.title)),
            "clue",
            tr("Still to learn"),
            each.clue,
        )
        for each in episode.scenes[:at]
    ]
    count = sum(map(bool, clues))
    return (
        box(
            ".folds.inner",
            w.fold(
                "clues",
                trn("{count} clue is still untold", "{count} clues are still untold", count),
                clues,
            ),
        )
        if count > 1
        else clues,
        at == len(episode.scenes) - 1
        and offer(tr("the twist"), "twist", tr("The twist."), episode.twist),
    )


def _next(seat: Seat, table: Table, episode: Episode) -> h.Node:
    if episode.ending:
        return (
            briefs.aloud(episode.words_for(episode.ending)),
            w.button(tr("Finish the episode"), tap(ending.end, seat), "flag", "strong wide"),
        )
    if not (at := episode.position):
        return endings(seat, episode)
    scene, clock = episode.scenes[at.scene], table.city.get(Clock, episode.clock)
    is_open = leading.was_opened(table, scene)
    is_over = (is_open and scene is episode.scenes[-1]) or (clock is not None and clock.is_full)
    return (
        _untold(seat, table, episode, at.scene),
        h.h3(dir="auto")[f"{briefs.heading_of(episode, at.scene)}: {translated(scene.title)}"],
        _under_way(seat, table, episode, scene) if is_open else _ahead(seat, table, episode, scene),
        _plan(seat, table, episode),
        is_over and endings(seat, episode),
    )


def _out_of_bounds(table: Table, episode: Episode) -> h.Node:
    """A boundary may be agreed after the deal."""
    touches = table.boundaries and avoided(table.boundaries).touched_by(
        all_text(episode), episode.subjects
    )
    return (
        bool(touches)
        and h.p(".caution")[tr("This adventure touches one of the table's boundaries.")]
    )


def pips(episode: Episode) -> h.Node:
    done = at.scene if (at := episode.position) else len(episode.scenes)
    marks = [h.i(class_=n < done and "on") for n in range(len(episode.scenes))]
    return h.span(
        ".pips",
        role="img",
        aria_label=tr("{done} of {count} scenes played", done=done, count=len(marks)),
    )[marks]


@cached
def card(form: Form) -> h.Node:
    seat, table = form.seat, form.seat.holding(Table)
    if not (episode := table.running):
        return episodes.starter(seat)
    has_begun = leading.has_begun(table)
    is_told = has_begun or table.knows(episode.opening) or not episode.opening.strip()
    ways = box(
        ".twins",
        w.link(tr("The whole episode"), href("table", seat.key, "episode"), "book-open", "small"),
        not has_begun
        and w.button(tr("Deal another"), tap(episodes.start, seat, "") | REPEATS, "dices", "small"),
    )
    return box(
        "#lead.card.goal",
        box(
            ".meter",
            h.h2(dir="auto")[translated(episode.title) or tr("The episode")],
            pips(episode),
        ),
        # Above what changes with each deal, so that the next tap can't land on Reveal.
        not has_begun and ways,
        _out_of_bounds(table, episode),
        _opening(seat, table, episode),
        _timer(form, table, episode),
        (is_told or episode.ending) and _next(seat, table, episode),
        has_begun and ways,
        name="section",
    )
