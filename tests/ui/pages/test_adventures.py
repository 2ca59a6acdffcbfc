"""Leading an adventure from the GM's screen, and what it leaves for the next."""

import json

import pytest

from highestdie.core.lore import Fate
from highestdie.core.slots import all_text
from highestdie.games import GAMES
from tests.codes import codes_drawn
from tests.exchange.test_calls import post, seated
from tests.exchange.test_hidden import decoded, traffic, with_boundary
from tests.exchange.test_live import gone_live, settle, sheet
from tests.player import ADDRESS, Player
from tests.ui.pages.test_sharing import backup_of, restore
from tests.ui.pages.test_table import collect, link, play, sent, table

every_game = pytest.mark.parametrize("game", GAMES)


def begun(gm):
    return play(gm).tap(gm.find("start-episode")).tap("Reveal the opening")


def to_the_climax(gm):
    for _ in gm.state.episode.scenes[:-1]:
        gm.tap("Open the scene").tap("Reveal the clue").tap("Next scene")
    return gm.tap("Reveal the twist").tap("Open the scene")


def story_of(gm):
    return gm.tap("Save the story as Markdown").asked("download")[1].replace("\\", "")


def in_order(text, *parts):
    places = [text.index(each) for each in parts]
    return places == sorted(places)


@every_game
def test_an_episode_is_led_by_post_and_reads_as_a_story(game):
    gm, ann, bo = seated(game)
    episode = begun(gm).state.episode
    first, ready = episode.scenes[0], episode.scenes[0].tries[0]
    assert gm.find("episode")["data-adventure"] == episode.adventure
    ann.go(sent(gm.tap("Open the scene").tap(ready.goal))).roll()
    assert ready.goal in ann.text and ready.risk in ann.text
    collect(gm, post(ann)).type("What happened", "Ann grins.").tap("Add note")
    play(gm).tap("Reveal the clue").tap("Next scene")
    for _ in episode.scenes[1:-1]:
        gm.tap("Skip this scene")
    gm.tap("Open the scene").tap("They win at a cost").tap("Finish the episode")
    story = story_of(gm)
    assert story.startswith(f"# {episode.title}\n")
    parts = (
        "**Ann**",
        episode.opening,
        f"## {first.title}",
        first.text,
        f"> **Ann**: {ready.goal}",
    )
    assert in_order(story, *parts, "Ann grins.", first.clue, episode.costly, "## The map")
    page = gm.tap("Read or print the story")
    assert page.find("map") and episode.costly in page.text
    untold = (episode.twist, episode.won, episode.scenes[1].text, first.role, ann.state.secret)
    assert [each for each in untold if each in story + page.text] == []
    assert "won, at a cost" in bo.accept(link(gm.tap("Back"))).tap("Journal").text


@every_game
def test_live_players_get_each_scene_as_it_opens_and_nothing_that_is_to_come(game):
    gm, ann, _ = phones = gone_live(game)
    episode = play(gm).tap(gm.find("start-episode")).state.episode
    settle(gm.tap("Reveal the opening").tap("Open the scene").tap("Advance the plan"), *phones[1:])
    first, second, *_ = episode.scenes
    assert first.title in sheet(ann).text and gm.state.city.name_of(first.person) in ann.text
    secrets = (first.clue, first.role, first.obstacle, second.title, *episode.plan, episode.lost)
    public = traffic(gm) + decoded(gm.tap("Opening post").asked("copy")[0])
    assert [each for each in secrets if json.dumps(each, ensure_ascii=False)[1:-1] in public] == []
    settle(gm.tap("Reveal this step of the plan"), ann)
    assert episode.plan[0] in ann.text
    settle(gm.tap("Undo").tap("Undo").tap("Undo"), ann)
    assert (first.text in sheet(ann).text, gm.state.lore[first.person].hidden) == (False, True)


def test_on_a_forum_whatever_is_revealed_is_copied_to_post(player):
    gm = play(table(player)).tap("Start an episode")
    episode, posts = gm.state.episode, [gm.tap("Reveal the opening").asked("copy")[0]]
    posts += gm.tap("Open the scene").tap("Reveal the clue").asked("copy")
    gm.tap("Next scene")
    for _ in episode.scenes[1:-1]:
        gm.tap("Skip this scene")
    assert f"{len(episode.scenes) - 2} clues are still untold" in gm.tap("Open the scene").text
    posts += (*gm.tap("Reveal the twist").asked("copy"), *gm.tap("They lose").asked("copy"))
    told = (episode.goal, episode.scenes[0].clue, episode.twist, episode.lost)
    assert all(text in each for text, each in zip(told, posts, strict=True))


def test_an_adventure_that_was_only_looked_at_is_not_met(player):
    play(table(player)).tap("Start an episode").tap("Deal another").tap("Deal another")
    assert player.state.met == (player.state.episode.adventure,)


def test_in_person_a_call_in_a_scene_is_one_code_and_the_citys_codes_are_apart():
    gm, ann, _ = seated("escapades")
    # A code that another test has drawn would not be drawn again.
    gm.dice._random.seed(41)
    ready = begun(gm).state.episode.scenes[0].tries[0]
    with codes_drawn() as urls:
        sent(gm.tap("Open the scene").tap(ready.goal))
        for chip in gm.page.select("#fold-city-codes button")[1:]:
            gm.tap(chip)
    first, *rest = (each.removeprefix(ADDRESS) for each in dict.fromkeys(urls))
    assert ("This takes" in gm.text, bool(ann.go(first).roll())) == (False, True)
    for each in rest:
        ann.accept(each)
    assert gm.state.episode.scenes[0].title in ann.go(f"#/sheet/{ann.key}").text


def test_a_rewind_takes_back_a_scene_and_an_ending_and_play_goes_on(player):
    begun(table(player)).tap("Open the scene").tap("Safety").tap("Mark a scene")
    play(player).tap("Next scene").tap("Open the scene").tap("End the episode")
    player.tap("Safety").tap("A new scene")
    episode = play(player).state.episode
    assert ([*player.state.city.open_scenes], episode.progress) == ([episode.scenes[0].key], 0)
    assert not [each for each in player.state.lore.values() if each.fate]
    player.tap("Advance the plan").tap("Next scene").tap("Open the scene")
    assert ([*player.state.city.open_scenes], player.alert) == ([episode.scenes[1].key], "")


def test_a_skipped_scenes_clue_is_still_offered_and_a_full_clock_offers_the_endings(player):
    episode = begun(table(player)).tap("Skip this scene").state.episode
    assert episode.scenes[0].clue in player.tap("Reveal the clue of").find("feed-entry").text
    for _ in range(4):
        assert "How does it end?" not in player.text
        player.tap("Advance the plan")
    assert in_order(story_of(player.tap("They lose").tap("Finish")), episode.lost, episode.sequel)


@every_game
def test_every_part_is_rerolled_and_what_mentions_it_follows(game):
    gm = play(table(Player(3), game).tap("Deal").tap("Deal 2")).tap("Start an episode")
    for spelled in [each["data-tap"] for each in gm.page.select("[data-tap*=reroll_part]")]:
        before = gm.state
        after = gm.tap(gm.page.find(attrs={"data-tap": spelled})).state
        gone = [before.lore[key].name[4:] for key in before.lore.keys() - after.lore.keys()]
        assert after.episode != before.episode or "hooks" in spelled
        assert (gm.alert, [each for each in gone if each in all_text(after.episode)]) == ("", [])
    assert gm.state.episode.steps == gm.state.episode.steps_before(9)


def test_a_rewritten_scene_and_a_renamed_person_are_what_the_players_get(player):
    scene = begun(table(player)).state.episode.scenes[0]
    player.go(f"#/table/{player.key}/lore/{scene.person}").tap("Edit").type("Name", "Aunt Zed")
    assert "Aunt Zed" in player.tap(player.find("save")).state.episode.scenes[0].text
    play(player).tap("Rewrite it").type("Read aloud", "<b>Fog.</b>").tap("Done")
    assert player.tap("Open the scene").state.lore[scene.key].text == "<b>Fog.</b>"


def test_the_timer_waits_for_play_and_pauses(player):
    def later(minutes):
        player.now = iter(range(next(player.now) + minutes * 60_000, 10**14))
        return player.draw().text

    play(table(player)).tap("Start an episode").tap("2 hours")
    assert "120 minutes. The timer starts when play does." in later(900)
    player.tap("Reveal the opening")
    assert "110 minutes left." in later(10) and "Skip:" not in player.text
    player.tap("Pause the timer")
    assert "Paused, with 110 minutes left." in later(300)
    player.tap("Open the scene")
    assert f"“{player.state.episode.scenes[-2].title}”." in later(80).partition("Skip:")[2]
    assert "The slot is over" in later(31)


def test_a_boundary_agreed_after_the_deal_is_pointed_out_and_another_deal_avoids_it(player):
    subject = play(table(player)).tap("Start an episode").state.episode.subjects[0]
    assert "touches one of" in play(with_boundary(player, subject.replace("-", " "))).text
    assert "touches one of" not in player.tap("Deal another").text


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_the_next_episode_brings_something_back_and_hooks_use_what_they_did(game, seed):
    gm, ann, _ = seated(game)
    gm.dice._random.seed(seed)
    last = to_the_climax(begun(gm)).tap("They win").tap("Finish").state.episode
    assert gm.state.lore[last.opponent].fate is Fate.BEATEN
    assert gm.page.select_one(".fated [aria-pressed=true]").text == "Beaten"
    deeds = [each.character.deeds for each in gm.state.party]
    assert len({*deeds}) == 2 and {each for (each,) in deeds} < {e.deed for e in last.scenes}
    odds = ann.go(f"#/roll/{game}").find("odds")
    ann.accept(link(gm.type("Ann", "Bit the villain")))
    assert "Bit the villain" in ann.go(f"#/sheet/{ann.key}").text
    assert ann.go(f"#/roll/{game}").find("odds") == odds
    lore = gm.state.lore
    episode = play(gm).tap("Start the next").state.episode
    names = [each.name[4:].rstrip("…") for each in lore.values() if each.fate]
    assert any(each in episode.scenes[0].comeback for each in names)
    assert "“Bit the villain”" in episode.hooks[0].text


def test_what_the_gm_says_is_gone_stays_gone_and_what_is_left_comes_back(player):
    last = begun(table(player)).tap("Open the scene").tap("End the episode").state.episode
    for label in ("Gone for good", "As before", "Settled"):
        for chip in player.page.select(".fated button"):
            if chip.text == label and (label != "As before" or "Changed" in chip.parent.text):
                player.tap(chip)
    player.tap("Has a grudge")
    episode = play(player).tap("Start the next").state.episode
    assert [e.visitor for e in episode.scenes if e.comeback] == [last.scenes[0].person]
    assert player.state.city.name_of(last.opponent) not in all_text(episode)


def test_an_episode_that_nobody_was_told_of_leaves_no_word_of_it_on_a_sheet():
    gm, *_ = seated("kids")
    episode = play(gm).tap("Start an episode").state.episode
    ending = decoded(link(gm.tap("End the episode"))) + story_of(gm)
    assert episode.title not in ending and gm.state.city.name_of(episode.opponent) not in ending


def test_two_devices_that_each_dealt_an_adventure_are_asked_once_and_never_blend_them(player):
    begun(table(player)).tap("End the episode")
    other = restore(Player(5), backup_of(player)).tap("Restore")
    other.key = player.key
    episodes = [play(each).tap("Start the next").state.episode for each in (player, other)]
    play(restore(player, backup_of(other)).tap("Restore"))
    (question,) = player.page.select("[data-testid=conflict]")
    assert all(each.title in question.text for each in episodes)
    assert player.tap(question.select("button")[-1]).state.episode in episodes


def written(gm):
    play(gm).tap("Choose or write one").tap("Write an adventure").type("Title", "The <Bell>")
    assert "needs an opening" in gm.tap("Play it").alert
    gm.type("Opening", "A bell rings {twice}.").type("Goal", "Silence {opponent}.")
    gm.type("Opponent's name", "The Verger").type("Read aloud", "{person} waits at {place}.")
    assert "Nothing fills these: {twice}." in gm.text
    return gm.tap("Add a scene").tap("Remove this scene").tap("Undo").tap("Fire")


@every_game
def test_an_adventure_is_written_shared_as_a_file_and_played_at_another_table(game):
    name, text = written(table(Player(1), game)).tap("Save it as a file").asked("download")
    gm = play(table(Player(2), game)).tap("Choose or write one")
    for saved in (text.encode(), text.replace("\n", "\r\n").encode("utf-16")):
        gm.type("Open an adventure", saved)
    assert (name, len(gm.state.adventures), gm.alert) == ("the-bell-2027-01-15.json", 1, "")
    episode = begun(gm).state.episode
    scene, city = episode.scenes[0], gm.state.city
    assert (episode.opening, episode.goal) == ("A bell rings {twice}.", "Silence the Verger.")
    assert (
        scene.text.lower()
        == f"{city.name_of(scene.person)} waits at {city.name_of(scene.place)}.".lower()
    )
    assert (len(episode.scenes), episode.subjects, "model-written" in gm.text) == (
        2,
        ("fire",),
        False,
    )
    assert "is an adventure" in restore(gm, text).alert


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace('"kids"', '"escapades"'), "is for Escapades"),
        (lambda text: text[:-40], "cut off"),
        (lambda text: text.replace('"format": 3', '"format": 9'), "newer version"),
        (lambda text: text.replace('"The <Bell>"', "7"), "Title should be text"),
        (lambda _: backup_of(Player().make()), "a backup"),
        (lambda _: "Once upon a time", "not an adventure"),
        (lambda text: text + " " * 1_000_000, "over 1 MB"),
    ],
    ids=range(7),
)
def test_a_bad_adventure_file_names_its_cause(player, change, cause):
    text = written(table(player)).tap("Save it as a file").asked("download")[1]
    player.tap("Done").type("Open an adventure", change(text).encode())
    assert (cause in player.alert, len(player.state.adventures)) == (True, 1), player.alert


def test_dealing_another_offers_every_adventure_before_any_comes_again(player):
    play(table(player)).tap("Start an episode")
    dealt = [player.state.episode.adventure]
    for _ in range(20):
        dealt.append(player.tap("Deal another").state.episode.adventure)
    assert (len({*dealt[:20]}), dealt[20]) == (20, dealt[0])
