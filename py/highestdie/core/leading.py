"""Playing an episode scene by scene, to one of its endings."""

from dataclasses import replace

from highestdie.core import casting, revealing, scenes
from highestdie.core.city import City
from highestdie.core.dice import Dice
from highestdie.core.episode_events import Concluded, Progressed
from highestdie.core.errors import RuleError
from highestdie.core.events import Event
from highestdie.core.lore import MOST_SEGMENTS, Clock, Fate, Person, Scene
from highestdie.core.plots import Ending, Episode, PlannedScene
from highestdie.core.schema import MOST_LINE, MOST_NAME, Audience
from highestdie.core.slots import mid_sentence
from highestdie.core.table import Played, Table, Told
from highestdie.language import starter_text, tr

_SOLO_SEGMENTS_A_STEP = 0.7
"""Tuned by tools/solo_odds.py."""


def with_clock(table: Table, dice: Dice) -> Table:
    """A GM's has a segment for each step of the plan, and one for its end."""
    episode = table.needs_episode()
    if table.city.get(Clock, episode.clock):
        return table
    alone = round(episode.steps * _SOLO_SEGMENTS_A_STEP)
    segments = max(4, min(MOST_SEGMENTS, alone)) if table.solo else 4
    foe = mid_sentence(table.city.stored_name(episode.opponent)) or starter_text("the opposition")
    table, key = casting.added(
        table,
        dice,
        Clock(
            starter_text("The plan of {opponent}").format(opponent=foe)[:MOST_NAME],
            segments=segments,
        ),
    )
    return table.with_episode(clock=key)


def steps_taken(episode: Episode, clock: Clock) -> tuple[str, ...]:
    """Those of the opponent's plan. They are spread evenly round the clock."""
    return episode.plan[: clock.filled * (len(episode.plan) + 1) // clock.segments]


def was_opened(table: Table, planned: PlannedScene) -> bool:
    scene = table.city.get(Scene, planned.key)
    return scene is not None and not scene.hidden


def has_begun(table: Table) -> bool:
    """Alone, the first scene opens by itself."""
    episode = table.needs_episode()
    if table.solo:
        clock = table.city.get(Clock, episode.clock)
        return bool(episode.progress or episode.owed or (clock and clock.filled))
    return bool(episode.progress) or any(was_opened(table, each) for each in episode.scenes)


def in_hand(table: Table) -> PlannedScene | None:
    episode = table.running
    return episode.scenes[at.scene] if episode and (at := episode.position) else None


def _needs_scene(table: Table) -> PlannedScene:
    if not (planned := in_hand(table)):
        raise RuleError(tr("This episode has no scene left to play."))
    return planned


def only_talked_of(city: City, planned: PlannedScene) -> str:
    """An old opponent who is still at large comes back as a trace or a rumour."""
    visitor = city.get(Person, planned.visitor)
    return planned.visitor if visitor and visitor.fate is Fate.AT_LARGE else ""


def _entering(table: Table, key: str, scene: str, *, fighting: bool) -> Told:
    if not (person := table.city.get(Person, key)):
        return table, []
    person = replace(person, scene=scene, fighting=fighting or person.fighting)
    if not person.hidden:
        return table.with_lore({key: person}), []
    table, shown = revealing.show(table.with_lore({key: person}), [key])
    return table, [shown]


def open_scene(table: Table) -> Told:
    """It shows its place and its people. Whoever is in no other scene goes there."""
    episode, planned = table.needs_episode(), _needs_scene(table)
    if was_opened(table, planned):
        raise RuleError(tr("That scene has been opened already."))
    place = planned.place if planned.place in table.lore else ""
    scene = Scene(planned.title, planned.aloud[:MOST_LINE], hidden=True, place=place)
    party = [each.id for each in table.party_in("")]
    table, opened = scenes.open_scene(table.with_lore({planned.key: scene}), planned.key, party)
    events: list[Event] = [opened]
    foe = episode.opponent if planned is episode.scenes[-1] else ""
    for key in filter(None, (planned.person, planned.visitor, foe)):
        where = "" if key == only_talked_of(table.city, planned) else planned.key
        table, entered = _entering(table, key, where, fighting=key == foe)
        events += entered
    return replace(table, party_at=place or table.party_at), events


def _closed(table: Table, planned: PlannedScene) -> Told:
    if planned.key not in table.city.open_scenes:
        return table, []
    table, ended = scenes.end_scene(table, planned.key, "")
    return table, [ended]


def advanced(table: Table, progress: int) -> Played:
    after = table.with_episode(progress=progress, part_way=False)
    return after, Progressed(progress, table.needs_episode().steps, audience=Audience.OWNER)


def leave_scene(table: Table) -> Told:
    """One that was never opened is skipped."""
    episode, planned = table.needs_episode(), _needs_scene(table)
    table, events = _closed(table, planned)
    table, moved = advanced(table, episode.steps_before(episode.scenes.index(planned) + 1))
    return table, [*events, moved]


def conclude(table: Table, ending: Ending) -> Told:
    """The scene in hand ends with the story. It may be told after the episode has ended."""
    if not (episode := table.episode) or episode.ending or not ending:
        raise RuleError(tr("This episode has had its ending."))
    planned = in_hand(table)
    table, _ = _closed(table, planned) if planned else (table, [])
    is_lost = ending is Ending.LOST
    text = "\n".join(filter(None, (episode.words_for(ending), episode.sequel if is_lost else "")))
    table = table.with_episode(
        ending=ending, progress=episode.progress if is_lost else episode.steps
    )
    return table, [Concluded(text, ending)]
