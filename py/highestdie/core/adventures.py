"""The adventures that a table can be dealt: ours, its own, and one put together from lists."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from highestdie.core.dice import Dice, draw, pick
from highestdie.core.game import Game
from highestdie.core.lists import Lists, Row
from highestdie.core.plots import Adventure, PlannedScene, Try
from highestdie.core.resources import read_text
from highestdie.core.schema import MOST_NAME, Json, decode
from highestdie.core.slots import all_text
from highestdie.core.subjects import avoided
from highestdie.core.table import Table
from highestdie.language import tr

FROM_LISTS = "from-lists"
_STORY_LISTS = ("openings", "goals", "opponents", "twists", "climaxes")
_SCENES_FROM_LISTS = 3


@cache
def starter_ids(game: Game) -> tuple[str, ...]:
    return tuple(json.loads(read_text(game.package, "content/adventures/index.json")))


@cache
def _starter(game: Game, adventure_id: str) -> Adventure:
    text = read_text(game.package, f"content/adventures/{adventure_id}.json")
    return decode(Adventure, json.loads(text))


def find(game: Game, table: Table, adventure_id: str) -> Adventure | None:
    if adventure_id in table.adventures:
        return table.adventures[adventure_id]
    return _starter(game, adventure_id) if adventure_id in starter_ids(game) else None


def blank() -> Adventure:
    climax = PlannedScene(tries=(Try(), Try(), Try()))
    return Adventure(plan=("", "", ""), scenes=(*[PlannedScene()] * _SCENES_FROM_LISTS, climax))


def without_blank_scenes(adventure: Adventure) -> Adventure:
    """Those left blank at the end, so that the others keep their numbers. One always stays."""
    scenes = [*adventure.scenes]
    while len(scenes) > 2 and not all_text(Adventure(scenes=(scenes[-2],))).strip():
        del scenes[-2]
    return replace(adventure, scenes=tuple(scenes))


def unknown_slots(adventure: Adventure) -> list[str]:
    """Such as a mistyped one, which would be read out as it stands."""
    numbers = ("", *map(str, range(1, len(adventure.scenes) + 1)))
    known = {"opponent", "lair", *(slot + n for slot in ("place", "person") for n in numbers)}
    used = re.findall(r"\{(\w+)\}", f"{all_text(adventure)} {adventure.loose_end}")
    return [f"{{{each}}}" for each in dict.fromkeys(used) if each not in known]


def what_it_lacks(adventure: Adventure) -> str:
    """The least that can be played. Whatever else is blank is left to the GM."""
    needed = {
        tr("a title"): adventure.title.strip(),
        tr("an opening"): adventure.opening.strip(),
        tr("a goal"): adventure.goal.strip(),
        tr("a scene before its climax"): len(adventure.scenes) > 1,
    }
    return next((name for name, given in needed.items() if not given), "")


def touches_a_boundary(table: Table, adventure: Adventure) -> bool:
    words = (all_text(adventure), *adventure.opponent.values(), *adventure.lair.values())
    text = "\n".join((*words, *adventure.other_names, adventure.loose_end))
    return avoided(table.boundaries).touched_by(text, adventure.subjects)


def next_for(game: Game, table: Table, dice: Dice, but: Sequence[str]) -> str:
    """One that it hasn't met, its own first. After that, the one that it met longest ago.

    Those that it has only looked at count as the last that it met.
    """
    own = [key for key, each in table.adventures.items() if not what_it_lacks(each)]
    ours = [key for key in starter_ids(game) if key not in table.adventures]
    met = [*(key for key in table.met if key not in but), *but]
    unmet = [key for key in (*own, *draw(dice, ours, len(ours))) if key not in met]
    again = [key for key in met if key in own + ours]
    has_own_lists = any(each in table.lists for each in _STORY_LISTS)
    for key in [each for each in unmet if each in own] if has_own_lists else unmet + again:
        if (adventure := find(game, table, key)) and not touches_a_boundary(table, adventure):
            return key
    return FROM_LISTS


@cache
def _all_spares(game: Game, name: str) -> tuple[Json, ...]:
    return tuple(json.loads(read_text(game.package, f"content/spares/{name}.json")))


def allowed(table: Table, rows: Sequence[Json]) -> list[Json]:
    """Those that touch none of its boundaries."""

    def words(value: Any) -> str:
        parts = value.values() if isinstance(value, dict) else value
        return value if isinstance(value, str) else "\n".join(map(words, parts))

    avoid = avoided(table.boundaries)
    return [
        each
        for each in rows
        if not avoid.touched_by(words({**each, "id": ""}), each.get("subjects", ()))
    ]


def spares(game: Game, table: Table, name: str) -> list[Json]:
    """Parts that fit any adventure."""
    return allowed(table, _all_spares(game, name))


def drawn(dice: Dice, rows: Sequence[Json]) -> Json:
    """Blank, if boundaries leave nothing."""
    return pick(dice, rows) if rows else {}


def scene_from(spare: Json) -> PlannedScene:
    return decode(PlannedScene, {k: v for k, v in spare.items() if k not in ("id", "subjects")})


def from_lists(game: Game, table: Table, dice: Dice, lists: Lists) -> Adventure:
    """With no opponent and no lair, so those are drawn as it is dealt."""

    def line(list_id: str) -> str:
        row: Row = drawn(dice, allowed(table, lists.chances(list_id)))
        return row.get("text", "")

    loose = spares(game, table, "scenes")
    scenes = [*map(scene_from, draw(dice, loose, min(len(loose), _SCENES_FROM_LISTS)))]
    showdown = drawn(dice, spares(game, table, "showdowns"))
    climax = scene_from({**showdown, "text": line("climaxes")})
    endings = {**drawn(dice, spares(game, table, "endings"))}
    endings.pop("id", "")
    return Adventure(
        line("openings"),
        line("goals"),
        climax.title[:MOST_NAME],
        plan=tuple(drawn(dice, spares(game, table, "plans")).get("steps", ())),
        scenes=(*scenes, climax),
        twist=line("twists"),
        **endings,
    )
