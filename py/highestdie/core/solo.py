"""Playing an episode alone, against its opponent's clock. The app does what a GM would."""

from collections.abc import Callable
from dataclasses import replace

from highestdie.core import consequences, leading, revealing
from highestdie.core.dice import Dice
from highestdie.core.errors import RuleError
from highestdie.core.events import Event, Revealed
from highestdie.core.items import key_of
from highestdie.core.lore import Clock, Person
from highestdie.core.plots import Ending
from highestdie.core.slots import mentions
from highestdie.core.table import Table, Told
from highestdie.language import tr


def _then(told: Told, rule: Callable[[Table], Told]) -> Told:
    table, events = rule(told[0])
    return table, told[1] + events


def _told(table: Table, part: str, text: str) -> Told:
    """Nothing is told twice."""
    if not text.strip() or key_of(text) in table.revealed:
        return table, []
    return replace(table, revealed=(*table.revealed, key_of(text))), [Revealed(text, part)]


def _with_clock_shown(table: Table, dice: Dice) -> Table:
    """One that has been removed starts again, so there is always a way to lose."""
    table = leading.with_clock(table, dice)
    key = table.needs_episode().clock
    clock = table.city.get(Clock, key)
    return table.with_lore({key: replace(clock, hidden=False)}) if clock and clock.hidden else table


def begin(table: Table, dice: Dice) -> Told:
    episode = table.needs_episode()
    texts = (episode.opening, episode.goal, *(each.text for each in episode.hooks[-1:]))
    opening = Revealed("\n".join(filter(None, texts)), "opening")
    return _then((_with_clock_shown(table, dice), [opening]), go_on)


def go_on(table: Table) -> Told:
    """To the scene in hand, if it isn't open yet. The twist comes before the climax."""
    episode, planned = table.needs_episode(), leading.in_hand(table)
    if not planned or leading.was_opened(table, planned):
        return table, []
    twist = episode.twist if planned is episode.scenes[-1] else ""
    return _then(_told(table, "twist", twist), leading.open_scene)


def require_paid(table: Table) -> None:
    if table.running and table.running.owed:
        raise RuleError(tr("Your last roll has a cost. Choose how you pay it first."))


def _tick(table: Table) -> Told:
    episode = table.needs_episode()
    if not (clock := table.city.get(Clock, episode.clock)) or clock.is_full:
        return table, []
    table, moved = consequences.move_clock(table, episode.clock, 1)
    told: Told = table, [moved]
    for step in leading.steps_taken(episode, table.city.need(Clock, episode.clock))[-1:]:
        told = _then(told, lambda each, step=step: _told(each, "plan", step))  # type: ignore[misc]
    return told


def _step(table: Table) -> Told:
    """A scene's last try wins its clue."""
    episode, planned = table.needs_episode(), leading.in_hand(table)
    if not planned or not (at := episode.position):
        return table, []
    if at.attempt + 1 < len(planned.tries):
        table, moved = leading.advanced(table, episode.progress + 1)
        return table, [moved]
    table, events = _then(_told(table, "clue", planned.clue), leading.leave_scene)
    return table, [replace(each, scene=planned.key) for each in events]


def _lost(table: Table) -> Told:
    """An opponent who was never met is known all the same, if the tale has named them."""
    episode = table.needs_episode()
    foe, told = table.city.get(Person, episode.opponent), "\n".join((*episode.plan, episode.lost))
    if foe and mentions(told, foe.stored_title):
        table = revealing.with_hidden(table, [episode.opponent], hidden=False)
    return leading.conclude(table, Ending.LOST)


def _ending(table: Table) -> Told:
    """A win is costly once the plan's last step has been taken."""
    episode = table.needs_episode()
    clock = table.city.get(Clock, episode.clock) or Clock()
    if episode.progress >= episode.steps:
        was_close = 4 * clock.filled >= 3 * clock.segments
        return leading.conclude(table, Ending.COSTLY if was_close else Ending.WON)
    return _lost(table) if clock.is_full else (table, [])


def _about(told: Told, roll_id: str) -> Told:
    events: list[Event] = [replace(each, about=roll_id) for each in told[1]]
    return told[0], events


def after_roll(table: Table, outcome: str, roll_id: str, dice: Dice) -> Told:
    """A success is a step. A failure fills a segment, and like a mixed result has a cost."""
    if not table.running or not (episode := table.running).position:
        return table, []
    table = _with_clock_shown(table, dice)
    if outcome == "success":
        return _about(_then(_step(table), _ending), roll_id)
    owing, unmoved = leading.advanced(table, episode.progress)
    told: Told = owing.with_episode(owed=roll_id, part_way=episode.part_way), [unmoved]
    return _about(_then(told, _tick) if outcome == "fail" else told, roll_id)


def loses_by_paying(table: Table, outcome: str, *, bargain: bool) -> bool:
    return paid(table, outcome, bargain=bargain)[0].needs_episode().ending is Ending.LOST


def paid(table: Table, outcome: str, *, bargain: bool) -> Told:
    """Each cost fills a segment. A mixed result is a step, or with a bargain half of one."""
    episode = table.needs_episode()
    if not episode.owed:
        raise RuleError(tr("There is nothing to pay."))
    owing, unmoved = leading.advanced(table, episode.progress)
    half = bargain or episode.part_way
    told = _then((owing.with_episode(owed="", part_way=half), [unmoved]), _tick)
    if outcome == "partial" and (episode.part_way or not bargain):
        told = _then(told, _step)
    return _about(_then(told, _ending), episode.owed)
