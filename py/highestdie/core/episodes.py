"""Dealing an episode from an adventure, and ending it."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import partial
from typing import Any

from highestdie.core import adventures, campaigns, casting, timing
from highestdie.core.dealing import ready_character
from highestdie.core.dice import Dice
from highestdie.core.errors import RuleError
from highestdie.core.events import TaleBegan
from highestdie.core.fights import recovered
from highestdie.core.game import Game
from highestdie.core.hooks import with_hooks
from highestdie.core.items import new_key
from highestdie.core.leading import has_begun, with_clock
from highestdie.core.lists import Lists
from highestdie.core.lore import Person, Scene, thread_of
from highestdie.core.plots import Adventure, Episode, Plot
from highestdie.core.schema import MOST_NAME
from highestdie.core.slots import filled, names_in, rewritten
from highestdie.core.table import MOST_MET, Played, Table, new_member
from highestdie.language import tr, unmarked


def with_scene(table: Table, at: int, **changes: Any) -> Table:
    scenes = [*table.needs_episode().scenes]
    scenes[at] = replace(scenes[at], **changes)
    return table.with_episode(scenes=tuple(scenes), steps=sum(len(each.tries) for each in scenes))


def _cast(game: Game, table: Table, adventure: Adventure, dice: Dice, lists: Lists) -> Table:
    last = len(adventure.scenes) - 1
    if adventure.lair.get("name", "").strip():
        table, lair = casting.place_of_row(game, table, adventure.lair, dice)
        table = with_scene(table, last, place=lair)
    for at, scene in enumerate(table.needs_episode().scenes):
        place, person = scene.place, ""
        if not place:
            table, place = casting.place_for(game, table, scene, dice, lists)
        if at < last:
            table, person = casting.person_for(game, table, dice, lists)
        title = scene.title or table.city.stored_name(place)
        table = with_scene(table, at, place=place, person=person, title=title)
    return table


def _with_slots_filled(table: Table) -> Table:
    episode = table.needs_episode()

    def filling(scene: int) -> Callable[[str], str]:
        return partial(filled, names=names_in(table.city, episode, scene))

    scenes = tuple(rewritten(each, filling(at)) for at, each in enumerate(episode.scenes))
    whole = rewritten(replace(episode, scenes=()), filling(-1))
    return replace(table, episode=replace(whole, scenes=scenes))


def _without_the_last_deal(table: Table) -> Table:
    if not (episode := table.running):
        return table
    if has_begun(table):
        raise RuleError(tr("This episode has begun. End it first."))
    table = casting.without_unused(table, *episode.made)
    # It was only looked at.
    return replace(table, met=tuple(each for each in table.met if each != episode.adventure))


def start(
    game: Game,
    table: Table,
    dice: Dice,
    lists: Lists,
    now: int,
    adventure_id: str = "",
    passed_over: tuple[str, ...] = (),
) -> Table:
    """Whoever is ready for their next episode begins it. One that hasn't begun gives way."""
    table, last = _without_the_last_deal(table), table.episode or Episode()
    but = passed_over or (last.adventure,)
    adventure_id = adventure_id or adventures.next_for(game, table, dice, but)
    adventure = adventures.find(game, table, adventure_id) or adventures.from_lists(
        game, table, dice, lists
    )
    if adventure_id != adventures.FROM_LISTS and (lack := adventures.what_it_lacks(adventure)):
        raise RuleError(tr("That adventure needs {lack} before it can be played.", lack=lack))
    adventure = adventures.without_blank_scenes(adventure)
    party = []
    for member in table.party:
        character = member.character if member.away else game.begin_episode(member.character)
        party.append(replace(member, character=character, chapter=character.chapter))
    plot = {each.name: getattr(adventure, each.name) for each in fields(Plot)}
    scenes = tuple(
        replace(each, id=new_key(dice), place="", person="", visitor="", comeback="")
        for each in adventure.scenes
    )
    table = replace(
        table,
        party=tuple(party),
        episode=replace(Episode(**plot), scenes=scenes, adventure=adventure_id, began=now),
        resting=False,
        revealed=(),
        met=(*(each for each in table.met if each != adventure_id), adventure_id)[-MOST_MET:],
    )
    table, opponent = casting.opponent_for(game, table, adventure, dice, lists)
    table = table.with_episode(opponent=opponent, minutes=last.minutes)
    table = campaigns.with_comebacks(game, table, last, dice)
    table = _with_slots_filled(_cast(game, table, adventure, dice, lists))
    if loose_end := filled(adventure.loose_end, names_in(table.city, table.needs_episode())):
        table, thread = casting.added(table, dice, thread_of(loose_end))
        table = table.with_episode(loose_end=thread)
    return with_hooks(with_clock(table, dice), dice, lists)


def open_solo(
    game: Game, table: Table, table_id: str, dice: Dice, lists: Lists, now: int
) -> Played:
    """A solo game opens on a new hero, in the middle of an episode."""
    hero = ready_character(game, table, table_id, dice, lists)
    table = replace(table, name=unmarked(tr("The tale of {name}", name=hero.title))[:MOST_NAME])
    table = start(game, table.seating(new_member(hero, dice, now)), dice, lists, now)
    return table, TaleBegan(hero.title)


def _put_away(table: Table, episode: Episode) -> Table:
    """Its scenes close, its opponent stops fighting, and its clock is spent."""
    for each in episode.scenes:
        if (scene := table.city.get(Scene, each.key)) and scene.is_open:
            table = table.with_lore({each.key: replace(scene, closed=True)})
    if foe := table.city.get(Person, episode.opponent):
        table = table.with_lore({episode.opponent: recovered(foe)})
    return table.with_lore({episode.clock: None})


def end(game: Game, table: Table, now: int) -> Table:
    """Everyone's episode ends once. Someone who ended it on their own phone is passed over."""
    if table.resting:
        raise RuleError(tr("This episode has already ended."))
    for member in table.seated:
        chapter = member.chapter or member.character.chapter
        if member.character.in_play and member.character.chapter <= chapter:
            table = table.changing(member, game.end_episode(member.character, chapter))
    if episode := table.episode:
        if episode.owed and not episode.ending:
            raise RuleError(tr("Pay for your last roll first."))
        table = campaigns.with_usual_fates(_put_away(timing.paused(table, now), episode))
    calls = tuple(
        replace(each, withdrawn=True) if table.awaited(each) else each for each in table.calls
    )
    return replace(table, resting=True, calls=calls)
