"""An episode from its first scene to what it leaves behind."""

from dataclasses import replace

import pytest

from highestdie.core import Audience, campaigns, consequences, leading, solo, timing
from highestdie.core.events import Revealed
from highestdie.core.lore import Clock, Fate, Person, Scene
from highestdie.core.plots import Ending
from highestdie.core.table import new_member
from highestdie.core.throwing import make_roll
from highestdie.games import GAMES
from tests.core.test_adventures import dealt
from tests.player import LoadedDice

GAME = GAMES["escapades"]


def seating(count):
    table, dice = dealt(GAME, adventure="five-hours-of-air"), LoadedDice()
    for _ in range(count):
        table = table.seating(new_member(GAME.generate(dice), dice, 1))
    return table


def played_through(table):
    while leading.in_hand(table):
        table = leading.leave_scene(leading.open_scene(table)[0])[0]
    return table


def last_deeds(table, rolls):
    return [each.character.deeds[-1] for each in campaigns.with_deeds(table, rolls).seated]


def test_a_scene_opens_at_its_place_and_ends_with_the_story():
    table = leading.open_scene(seating(1))[0]
    planned = table.episode.scenes[0]
    assert table.city.need(Scene, planned.key).place == table.party_at == planned.place != ""
    won, lost = (leading.conclude(table, each)[0] for each in (Ending.WON, Ending.LOST))
    assert not won.city.open_scenes
    assert (won.episode.progress, lost.episode.progress) == (table.episode.steps, 0)


def test_a_hidden_clock_moves_unseen():
    table = leading.with_clock(seating(1), LoadedDice())
    assert consequences.move_clock(table, table.episode.clock, 1)[1].audience is not Audience.PUBLIC


@pytest.mark.parametrize(
    ("ending", "opponent", "debts"),
    [
        (Ending.WON, Fate.BEATEN, 0),
        (Ending.COSTLY, Fate.BEATEN, 1),
        (Ending.LOST, Fate.AT_LARGE, 1),
    ],
)
def test_only_a_win_beats_the_opponent_and_only_a_clean_one_leaves_no_debt(ending, opponent, debts):
    table = campaigns.with_usual_fates(leading.conclude(played_through(seating(1)), ending)[0])
    fates = [each.fate for each in table.lore.values()]
    assert (table.lore[table.episode.opponent].fate, fates.count(Fate.OWED)) == (opponent, debts)
    assert Fate.FRIEND in fates


def test_a_scenes_deed_goes_to_whoever_rolled_best_there():
    table = played_through(seating(2))
    scene = table.episode.scenes[0]
    rolls = [
        replace(make_roll(GAME, "risk", {}, (face,), character_id=each.id), scene=scene.key)
        for each, face in zip(table.seated, (3, 6), strict=True)
    ]
    worse, better = last_deeds(table, rolls)
    assert better == scene.deed and worse not in {each.deed for each in table.episode.scenes}


def test_with_no_rolls_the_scenes_deeds_are_shared_out():
    table = played_through(seating(2))
    assert len({*last_deeds(table, [])} & {each.deed for each in table.episode.scenes}) == 2


def test_the_timer_counts_play_and_not_breaks():
    minute, table = 60_000, seating(1).with_episode(minutes=60)
    table = timing.paused(timing.running(table, 100 * minute), 110 * minute)
    table = timing.running(table, 130 * minute)
    assert timing.outlook(table, 135 * minute).minutes_left == 45


@pytest.mark.parametrize(("filled", "ending"), [(5, Ending.WON), (6, Ending.COSTLY)])
def test_alone_the_twist_comes_once_and_a_close_win_is_costly(filled, ending):
    dice = LoadedDice()
    table, told = solo.begin(replace(seating(1), solo=True), dice)
    clock = replace(table.city.need(Clock, table.episode.clock), segments=8, filled=filled)
    table = table.with_lore({table.episode.clock: clock})
    while not table.episode.ending:
        table, opened = solo.go_on(table)
        table, rolled = solo.after_roll(table, "success", "roll", dice)
        told += opened + rolled
    twists = [each.text for each in told if isinstance(each, Revealed) and each.part == "twist"]
    assert (table.episode.ending, twists) == (ending, [table.episode.twist])


@pytest.mark.parametrize(("fate", "is_there"), [(Fate.AT_LARGE, False), (Fate.BEATEN, True)])
def test_an_old_opponent_who_is_at_large_is_heard_of_and_not_met(fate, is_there):
    table = seating(1).with_lore({"old": Person("Madam Oshti", fate=fate, hidden=True)})
    first, *rest = table.episode.scenes
    table = leading.open_scene(table.with_episode(scenes=(replace(first, visitor="old"), *rest)))[0]
    assert (table.lore["old"].scene == first.key, table.lore["old"].hidden) == (is_there, False)
