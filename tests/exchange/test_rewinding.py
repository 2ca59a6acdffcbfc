"""Safety: a card that gives nobody away, and a rewind that takes back the whole table's story."""

import pytest

from highestdie.core.events import Retracted
from highestdie.games.escapades.hero import Hero
from tests.exchange.test_calls import call, post, rolls, seated
from tests.exchange.test_live import gone_live, settle, sheet
from tests.player import Player
from tests.ui.pages.test_table import collect, link, play, sent, table


def mark(gm):
    return play(play(gm).tap("Safety").tap("Mark a scene"))


def rewind(gm):
    return play(play(gm).tap("Safety").tap("A new scene"))


def story(phone):
    return phone.go(f"#/journal/{phone.key}").tap("Export as").asked("download")[1]


def answer_and_get_hurt(gm, player):
    player.go(sent(call(gm).type("What happens", "CUT-WORDS"))).type("Your dice", "1")
    return post(player.tap("Use these dice").tap("Take 1 physical"))


def test_every_phone_shows_one_card_and_clears_together():
    gm, ann, bo = phones = gone_live()
    sheet(bo), sheet(ann).tap("Safety").tap("Cut")
    settle(*phones)
    assert len({str(each.find("safety-card")) for each in phones}) == 1
    assert (ann.session.route.part(0), bool(ann.find("carry-on"))) == ("sheet", True)
    senders = {
        each.sender for each in gm.network if '"cut"' in each.text and "view" not in each.text
    }
    assert senders and senders.isdisjoint(each.room.public for each in phones)
    settle(bo.tap(bo.find("carry-on")), gm, ann)
    ann.reload().go(str(ann.session.route))
    settle(*phones)
    assert [each.find("safety-card") for each in phones] == [None] * 3


@pytest.mark.parametrize("collected", ["before", "after", "never"])
def test_by_post_a_rewind_reaches_the_player_and_undo_restores_it(collected):
    gm, ann, _ = seated(forceful=0, agile=0, insightful=0, charming=0)
    mark(gm).tap(gm.find("hurt"))
    answer = answer_and_get_hurt(gm, ann)
    sheet(ann).type("Posts", "120").tap("Edit").type("Name", "Annie")
    if collected == "before":
        collect(gm, answer + ann.link())
    rewind(gm)
    if collected == "after":
        collect(gm, answer + ann.link())
    assert (gm.find("member")["data-hurt"], rolls(gm), "CUT" in gm.text + story(gm)) == (
        "0,0",
        [],
        False,
    )
    ann.accept(link(play(gm).tap("Send it")))
    assert (ann.state.physical, ann.state.posts, ann.state.name, ann.find("conflict")) == (
        0,
        120,
        "Annie",
        None,
    )
    assert "CUT" not in story(ann) and "Takes 1" not in story(ann)
    assert collect(gm, ann.link()).state.party[0].character == ann.state
    assert gm.find("conflict") is None
    if collected == "before":
        ann.accept(link(play(gm).tap("Undo").tap("Send it")))
        assert (ann.state.physical, "CUT" in story(ann), len(rolls(gm))) == (2, True, 1)


def test_a_call_that_was_cut_cannot_be_rolled():
    gm, ann, _ = seated()
    asked = sent(call(mark(gm)))
    assert ann.accept(link(rewind(gm).tap("Send it"))).go(asked).find("roll") is None


@pytest.mark.parametrize("away", [False, True])
def test_live_a_rewind_takes_back_harm_and_words_on_every_phone(away):
    gm, ann, bo = phones = gone_live("escapades")
    mark(gm).type("What happened", "CUT-NOTE").tap("Add note")
    settle(*phones)
    sheet(ann).type("Goal", "CUT-GOAL").roll(1)
    ann.tap("Take an injury").tap("Break:").type("What is it", "A new hat").tap("Add to Gear")
    if not away:
        settle(*phones)
    rewind(gm)
    settle(*phones)
    hero = ann.state
    assert (hero.injuries, hero.gear[0].state, hero.gear[-1].name) == ((), "", "A new hat")
    assert gm.state.party[0].character == hero
    assert "CUT-NOTE" not in sheet(bo).text + story(bo) + story(ann)
    assert "CUT-NOTE" not in sheet(bo).tap("Journal").text
    assert ("CUT-GOAL" in play(gm).text + sheet(bo).text + story(ann)) == away
    settle(play(gm).tap("Undo"), ann, bo)
    assert ("CUT-NOTE" in story(bo), len(ann.state.injuries)) == (True, 1)
    assert gm.state.party[0].character == ann.state


@pytest.mark.parametrize("cut_by", ["the table", "the player", "both"])
def test_undoing_a_rewind_restores_a_mark_that_the_table_had_not_heard_of(cut_by):
    gm, ann, _ = seated()
    mark(gm)
    sheet(ann).tap(ann.find("hurt"))
    marked = ann.link()
    rewind(gm)
    if cut_by != "the table":
        assert ann.accept(link(gm.tap("Send it"))).state.physical == 0
    if cut_by != "the player":
        assert collect(gm, marked).state.party[0].character.physical == 0
    play(gm).tap("Undo")
    for _ in range(2):
        collect(gm, ann.accept(gm.link(f"{gm.key}.{ann.key}")).link())
    assert (ann.state.physical, gm.state.party[0].character.physical) == (1, 1)
    assert sheet(ann).find("conflict") is None


def test_a_rewind_leaves_post_counts_who_is_here_and_what_is_hidden():
    gm, *_ = seated()
    mark(play(gm).tap("Ghost").tap("Reveal Ghost")).tap("Hide Ghost").type("Posts by Ann", "120")
    gm.tap("Seat").tap("Deal").tap("Remove Bo")
    state = rewind(gm).state
    assert [(each.character.name, each.character.posts) for each in state.seated] == [("Ann", 120)]
    assert gm.opponents[0].hidden


def test_a_rewind_brings_back_the_dead_in_place_of_their_replacement():
    gm = table(Player(9), "escapades", Hero("Ann"), Hero("Bo"))
    mark(gm).tap("Ann dies").tap("Bring in a replacement")
    assert [each.character.name for each in rewind(gm).state.seated if each.character.in_play] == [
        "Ann",
        "Bo",
    ]
    assert "Ann" not in [each.character.name for each in gm.tap("Undo").state.seated]


@pytest.mark.parametrize("heard_first", [True, False])
def test_a_roll_that_its_player_undoes_is_struck_through_for_the_gm(heard_first):
    gm, ann, bo = phones = gone_live()
    faces = sheet(ann).tap("Fight").roll()["data-faces"]
    if heard_first:
        settle(*phones)
    settle(ann.tap("Undo"), gm, bo)
    (entry,) = rolls(gm)
    assert (entry["data-faces"], bool(entry.select("del")), len(gm.events(Retracted))) == (
        faces,
        True,
        1,
    )


def test_hurt_in_the_post_that_seated_someone_is_rewound_too():
    gm, ann = (
        table(Player(9)),
        Player(1).make(physical=1, forceful=0, agile=0, insightful=0, charming=0),
    )
    assert collect(gm, answer_and_get_hurt(gm, ann)).find("member")["data-hurt"] == "2,0"
    play(gm.tap("Safety").tap("joins the party"))
    ann.accept(link(gm.tap("Send it")))
    assert (gm.find("member")["data-hurt"], ann.state.physical) == ("1,0", 1)


@pytest.mark.parametrize("heard", [True, False])
def test_harm_marked_under_no_roll_is_cut_from_its_players_story_too(heard):
    gm, ann, _ = phones = gone_live("escapades")
    sheet(ann).type("Name the injury", "Old scar").tap("Take an injury")
    settle(*phones)
    mark(gm)
    sheet(ann).type("Name the injury", "CUT-EYE").tap("Take an injury")
    if heard:
        settle(*phones)
    rewind(gm)
    settle(*phones)
    assert ("Old scar" in story(ann), "CUT-EYE" in story(ann) + sheet(ann).text) == (True, False)
    settle(play(gm).tap("Undo"), ann)
    assert "Injured: CUT-EYE" in story(ann)
    settle(rewind(gm), ann)
    assert ("Old scar" in story(ann), "CUT-EYE" in story(ann)) == (True, False)


def test_an_answer_that_came_while_its_call_was_cut_answers_it_after_undo():
    gm, ann, _ = seated()
    play(gm).type("What happened", "Fog.").tap("Add note")
    answer = post(ann.go(sent(call(gm))).tap(ann.find("roll")))
    collect(play(play(gm).tap("Safety").tap("Just after: Fog")), answer)
    assert (gm.state.calls, rolls(gm)) == ((), [])
    (entry,) = rolls(play(gm).tap("Undo"))
    assert (gm.state.calls[0].answered, "doesn't have" in entry.text) == ((ann.key,), False)
    assert gm.control("Redo").has_attr("disabled")


def test_a_rewind_closes_a_scene_but_leaves_the_slots_timer_running():
    gm, _, _ = seated("escapades")
    mark(play(gm).tap(gm.find("start-episode"))).tap("Reveal the opening").tap("Open the")
    since = gm.state.episode.running_since
    assert rewind(gm).state.episode.running_since == since != 0
    assert not gm.state.city.open_scenes
