"""Playing alone, scene by scene, against a clock."""

from dataclasses import replace

import pytest

from highestdie.core import Lists
from highestdie.core.lore import Person
from highestdie.core.plots import Ending
from highestdie.core.throwing import Rolled
from highestdie.games import GAMES
from highestdie.ui import app
from highestdie.wording.events import how_it_ended
from tests.player import Player
from tests.ui.pages.test_adventures import in_order, story_of
from tools import solo_odds
from tools.crowd import SeededDice


@pytest.fixture
def hero(player):
    player.tap("Play alone").tap("Begin a new tale")
    player.key = player.session.route.part(1)
    return player


def standing(hero):
    episode = hero.state.episode
    return episode.progress, hero.state.lore[episode.clock].filled


def roll(hero, face):
    if "On to the next scene" in hero.text:
        hero.tap("On to the next scene")
    hero.roll(face)
    return hero


def test_a_win_goes_through_every_scene_and_reads_as_a_story(hero):
    episode = hero.state.episode
    hero.type("Ask the oracle", "Is it locked?").tap("Yes or no?", 5)
    hero.type("What happened", "I limp on.").tap("Add note")
    for step in range(episode.steps):
        is_told = step > episode.steps_before(len(episode.scenes) - 1)
        assert (episode.twist in hero.text) == is_told
        roll(hero, 6)
    story = story_of(hero.tap("Finish the episode"))
    *scenes, climax = episode.scenes
    middle = (part for e in scenes for part in (e.text, e.tries[1].goal, e.clue))
    assert in_order(story, episode.opening, *middle, episode.twist, climax.text, episode.won)
    assert in_order(story, "Is it locked?", "I limp on.", scenes[0].tries[0].goal)
    assert (story.count(episode.twist), "Progress" in story) == (1, False)
    assert hero.state.party[0].character.deeds == (climax.deed,)


def test_failures_lose_it_with_an_ending_and_a_sequel_that_comes_back(hero):
    episode = hero.state.episode
    while not hero.state.episode.ending:
        roll(hero, 1).tap("Take the")
    story = story_of(hero.tap("Finish the episode"))
    assert in_order(story, *episode.plan, episode.lost, episode.sequel)
    assert episode.twist not in story + hero.text
    assert f"- **{hero.state.lore[episode.opponent].title}**" in story
    assert hero.tap("Start the next").state.episode.scenes[0].comeback in hero.text


@pytest.mark.parametrize(
    ("beats", "expected"),
    [
        ([(1, "Take the")], (0, 2)),
        ([(3, "Take the")], (1, 1)),
        ([(3, "Break: ")], (1, 1)),
        ([(3, "Get half")], (0, 1)),
        ([(3, "Get half"), (1, "Take the"), (4, "Get half")], (1, 4)),
    ],
)
def test_what_each_result_does_to_the_goal_and_the_clock(hero, beats, expected):
    for face, payment in beats:
        roll(hero, face).tap(payment)
    assert standing(hero) == expected


def test_only_a_bodily_risk_becomes_an_injury_and_a_bargain_shows_what_it_won(hero):
    tries = [each for scene in hero.state.episode.scenes for each in scene.tries][:4]
    assert "Half done: " in roll(hero, 3).tap("Get half").text
    for _ in tries:
        assert len(roll(hero, 3).page.select(".paying .primary")) == 1
        hero.tap("Take the")
    injuries = [each.name for each in hero.state.party[0].character.injuries]
    assert injuries == [each.injury for each in tries if each.injury] and 0 < len(injuries) < 4


def test_a_cost_cannot_be_skipped(hero):
    rolling = hero.find("roll")["data-tap"]
    roll(hero, 3)
    for _ in range(20):
        hero.tap("Where?")
    again = Player(1, hero.storage)
    for place in (f"#/table/{hero.key}", f"#/sheet/{hero.key}.{hero.state.party[0].id}"):
        assert again.go(place).find("roll") is None and again.find("result")["data-faces"] == "3"
        app.act(again.session, rolling)
        assert "has a cost" in again.draw().alert
    assert "Pay for" in hero.tap("End the episode").alert
    hero.tap(" dies").tap("Bring in a replacement").tap("Take the")
    assert (standing(hero), len(hero.events(Rolled))) == ((1, 1), 1)


def test_one_undo_takes_back_a_whole_tap_and_nothing_is_told_twice(hero):
    states = [hero.state, roll(hero, 6).state, roll(hero, 3).state, hero.tap("Take the").state]
    parts = [(e.episode, e.lore, e.party[0].character) for e in states]

    def now():
        return hero.state.episode, hero.state.lore, hero.state.party[0].character

    assert [hero.tap("Undo") and now() for _ in range(3)] == parts[-2::-1]
    assert [hero.tap("Redo") and now() for _ in range(3)] == parts[1:]
    assert story_of(hero.tap("End the episode")).count(states[0].episode.scenes[0].clue) == 1


def test_a_goal_a_risk_and_a_help_belong_to_one_roll(hero):
    second = hero.state.episode.scenes[0].tries[1]
    hero.type("Goal", "Stop the mare").type("Worst outcome", "A kick").tap("Preparation")
    hero.tap(hero.page.select_one(".drawing button")).roll(6, 1)
    roll(hero, 6)
    first, then = (each.choices for each in hero.events(Rolled))
    assert (first["goal"], first["risk"], first["help"]) == ("Stop the mare", "A kick", "1")
    assert (then["goal"], then["risk"], then["help"], then["die"]) == (
        second.goal,
        second.risk,
        "0",
        "10",
    )


def test_nothing_of_later_scenes_is_on_any_screen(hero):
    episode, city = hero.state.episode, hero.state.city
    later = (city.name_of(episode.scenes[2].person), city.lore[episode.opponent].motive)
    for place in ("table", "journal"):
        assert [e for e in later if e in hero.go(f"#/{place}/{hero.key}").text] == []
    assert later[0] not in hero.go(f"#/table/{hero.key}/city").text


def test_the_oracle_draws_on_the_adventure_and_a_name_is_a_name(hero):
    episode, city = hero.state.episode, hero.state.city
    keys = (episode.opponent, episode.scenes[0].person, episode.scenes[0].place)
    for face in range(1, 7):
        answer = hero.tap("Yes or no?", face).events()[-1].text
        assert any(city.name_of(key)[4:] in answer for key in keys)
    for ask in (
        lambda: hero.tap("A name?"),
        lambda: hero.type("Ask the", "Her name?").tap("What?"),
    ):
        name = ask().events()[-1].text
        assert name in Lists(GAMES["escapades"].package, {}).column("names", "name")
    assert name in [each.name for each in hero.tap("Keep").state.city.all(Person).values()]
    assert all(hero.tap("Who?").events()[-1].name[4:] in hero.text for _ in range(6))


def test_an_answer_stays_beside_its_question_and_nobody_is_sent_to_a_gm(hero):
    hero.type("Ask the oracle", "Is it locked?")
    words = hero.tap("Yes or no?", 3).page.select_one("#drawn").get_text(" ")
    assert in_order(words, "Yes, but", "a little awkward", "Is it locked?", "Surprise:")
    assert "What did it cost?" in roll(hero, 1).text
    assert not [each for each in ("Ask the GM", "Copy a link to this roll") if each in hero.text]


def test_a_new_tale_is_an_adventure_that_this_phone_has_not_played_alone(player):
    met = [
        player.go("#/alone").tap("Begin a new tale").find("episode")["data-adventure"]
        for _ in range(12)
    ]
    assert len({*met}) == 12


def test_sensible_play_wins_about_two_in_three_in_ten_to_twenty_rolls():
    style = solo_odds.STYLES["sensible"]
    runs = [solo_odds.played(GAMES["escapades"], style, SeededDice(seed)) for seed in range(300)]
    assert 0.6 < sum(ending is not Ending.LOST for ending, _ in runs) / 300 < 0.73
    assert sum(10 <= rolls <= 20 for _, rolls in runs) / 300 > 0.8


def test_a_cost_says_when_it_will_lose_the_episode(hero):
    while not hero.state.episode.ending:
        is_warned = "the episode is lost" in roll(hero, 1).text
        hero.tap(hero.page.select_one(".paying button"))
        assert is_warned == (hero.state.episode.ending is Ending.LOST)
    assert how_it_ended(hero.state.episode) in hero.page.select_one("#dock").text


def test_at_the_last_step_it_says_that_half_would_lose(hero):
    for _ in range(hero.state.episode.steps - 1):
        roll(hero, 6)
    clock = hero.state.lore[hero.state.episode.clock]
    nearly = replace(clock, filled=clock.segments - 1)
    table = hero.state.with_lore({hero.state.episode.clock: nearly})
    hero.library.save(replace(hero.library.need(hero.key), state=table))
    assert "Half is not enough" in roll(hero.draw(), 3).text
    assert hero.tap("Get half").state.episode.ending is Ending.LOST
