"""A GM calls for a roll, and the answer lands at the table."""

from dataclasses import replace

import pytest

from highestdie.formats import qr
from highestdie.formats.links import find_links, write_link
from highestdie.games import GAMES
from highestdie.games.escapades.hero import Injury
from highestdie.ui.kit.html import forget_drawn
from tests.codes import codes_drawn
from tests.player import ADDRESS, Player
from tests.ui.pages.test_table import collect, link, play, sent, table


def seated(game="kids", names=("Ann", "Bo"), **fields):
    players = [Player(seed).make(game, name=name, **fields) for seed, name in enumerate(names, 1)]
    return collect(table(Player(9), game), " ".join(each.link() for each in players)), *players


def call(gm):
    return play(gm).tap(gm.find("call"))


def rolls(gm):
    return play(gm).page.select("[data-testid=feed-entry][data-faces]")


def post(player):
    return player.find("post").text.strip()


def forged(player, **changes):
    (envelope,) = find_links(post(player)).envelopes.values()
    return write_link(replace(envelope, events=(replace(envelope.throw, **changes),)))


def test_a_call_carries_the_gms_words_and_the_answer_lands_once():
    gm, ann, bo = seated(forceful=1, type="Wise")
    call(play(gm).tap("Adult")).type("What happens", "He grabs you!").tap("Fight").type(
        "What is at stake", "Detention"
    )
    gm.tap(next(each for each in gm.page.select("#panel .chip") if "Adult" in each.text))
    asked = gm.tap("Reveal Adult").tap("Send the call").find("call-post").text
    ann.go("#/open").type("Paste", asked).tap("Open it")
    assert all(
        words in ann.text
        for words in ("He grabs you!", "Adult", "Detention", "Ann: Fight (Forceful +1)")
    )
    assert (ann.find("odds")["data-success"], len(ann.page.select("[data-testid=roll]"))) == (
        "5/9",
        1,
    )
    faces = ann.roll()["data-faces"]
    thread = f"{asked}\n{post(ann)}\n> {post(ann)}\nme too"
    (entry,) = rolls(collect(collect(gm, thread), thread))
    assert (entry["data-faces"], "Sealed" in entry.text, entry.select(".caution"), gm.alert) == (
        faces,
        True,
        [],
        "",
    )
    assert gm.opponents[0].physical == (max(map(int, faces.split(","))) >= 3)
    assert "Awaited: Bo" in gm.text
    assert "Still waiting for Bo" in gm.tap("Remind").asked("copy")[0]
    bo.go(link(gm.tap("Show"))).roll()
    assert "Awaited" not in collect(gm, post(bo)).text


@pytest.mark.parametrize("game", GAMES)
def test_a_called_roll_is_the_same_after_undo_and_on_another_phone(game):
    gm, ann, _ = seated(game)
    asked = sent(call(gm))
    faces = ann.go(asked).roll()["data-faces"]
    assert (ann.roll()["data-faces"], ann.rolled()) == (faces, [faces])
    assert ann.go("#/").go(asked).find("result")["data-faces"] == faces
    assert ann.tap("Undo").roll()["data-faces"] == faces
    assert Player(7).accept(ann.link()).go(asked).roll()["data-faces"] == faces


def test_the_called_character_is_chosen_among_several_and_the_tables_rules_hold():
    gm, ann, _ = seated()
    ann.go(f"#/edit/{ann.key}").tap("Same bands").make(name="Other").make("escapades")
    call(gm).tap("Fight").tap(
        next(each for each in gm.page.select("#panel .chip") if each.text == "Ann")
    )
    assert "Ann: Fight" in ann.go(sent(gm)).text
    assert "general-bands" not in repr(
        ann.roll() and find_links(post(ann)).envelopes.popitem()[1].throw
    )
    assert "isn't in this browser" in Player(7).go(link(gm)).text


def test_the_gm_sees_how_the_dice_came_and_what_was_claimed():
    gm, ann, bo = seated(forceful=0, agile=2)
    asked = sent(call(gm).tap("Forceful"))
    ann.go(asked).tap("Agile +2").tap("A Performer's song").roll()
    (entry,) = rolls(collect(gm, post(ann)))
    assert (
        "Rolled as Anything (Agile +2) with 4d6. The call was Anything (Forceful 0) with d6"
        in entry.text
    )
    assert "A Performer's song" in entry.text
    face = int(bo.go(asked).roll()["data-faces"])
    assert "Not matching" in rolls(collect(gm, forged(bo, faces=(face % 6 + 1,))))[0].text
    bo.type("Your dice", "6").tap("Use these dice")
    entry = rolls(collect(gm, post(bo)))[0]
    assert "Typed from real dice" in entry.text and "answered this call already" in entry.text
    play(gm).tap("Seat").tap("Deal").tap("Remove Ann")
    ann.go(asked).type("Your dice", "1").tap("Use these dice")
    assert (len(rolls(collect(gm, post(ann)))), len(gm.state.seated)) == (4, 1)
    assert "Ann has been removed" in collect(gm, post(ann)).alert


def test_a_withdrawn_call_is_awaited_no_more_and_a_late_answer_says_so():
    gm, ann, _ = seated()
    ann.go(sent(call(gm))).roll()
    assert "Awaited" not in gm.tap("Withdraw").text
    assert "had been withdrawn" in rolls(collect(gm, post(ann)))[0].text


def test_an_uncalled_roll_carries_its_consequences_and_anyone_can_read_it():
    gm, ann, _ = seated(forceful=0, type="Wise")
    ann.tap("Play").tap("Fight").roll(3)
    answer = find_links(post(ann.tap("Take 1 physical"))).envelopes.popitem()[0]
    reader = Player(7).go(answer)
    assert (
        reader.find("result")["data-faces"],
        "Takes 1 physical" in reader.text,
        reader.storage,
    ) == ("3", True, {})
    play(gm).tap("Teen").go(answer).tap("Add to the table")
    assert gm.find("member")["data-hurt"] == "1,0"
    assert gm.tap("Hurt Teen").opponents[0].physical == 1
    assert "Who takes it?" not in gm.text


def test_a_roll_with_no_character_posts_a_link_that_shows_it(player):
    player.go("#/roll/kids/steal?stat=1&extra=0").roll(2, 5)
    assert post(player).endswith("#/roll/kids/steal?stat=1&dice=2,5")


@pytest.mark.parametrize("seed", range(12))
def test_the_code_for_the_gm_is_easy_to_scan_however_long_the_sheet(seed):
    prose = tuple(f"{7**n % 10**40} things" for n in range(60, 60 + seed))
    ann = Player(seed).make("escapades", contacts=prose)
    gm = collect(table(Player(99), "escapades"), ann.link())
    ann.session.address = "https://a-rather-long-account-name.github.io/highest-die/"
    ann.go(sent(call(gm).type("The worst", "A long fall"))).tap("An ally").type(
        "Your dice", "1 1"
    ).tap("Use these dice")
    url = ann.tap("Take an injury").find("share-link")["value"]
    assert ann.find("qr") and qr.draw_code(url).version <= 15
    assert "Helped by: An ally" in rolls(collect(gm, url))[0].text
    assert gm.state.party[0].character == ann.state


def test_what_the_gm_does_goes_back_in_one_code_for_the_party():
    gm, *players = seated(names="ABCDEF")
    for at in range(6):
        gm.tap(gm.page.select("[data-testid=hurt]")[at])
    assert "Still to reach them A: Physical Hurt" in gm.text
    asked = sent(call(gm.tap("Setup").tap("In person")))
    assert (len(ADDRESS + asked) <= qr.SCANS_WELL, "Still to reach" in gm.text) == (True, True)
    for each in players:
        assert "Physical Hurt 0 → 1, from the GM's copy" in each.go(asked).text
        assert each.roll() and each.state.physical == 1
    assert "Still to reach" not in collect(gm, " ".join(map(post, players))).text


def test_changes_alone_go_as_a_link_or_in_a_status_post_and_merge():
    gm, ann, bo = seated("escapades", injuries=(Injury("Old"),))
    gm.tap("Injure").tap("A deep cut").tap("Break gear").tap("Break:").tap("Heal: Old")
    ann.go(f"#/edit/{ann.key}").type("Name", "Annie")
    news = find_links(gm.tap("Copy a status post").asked("copy")[0]).envelopes.popitem()[0]
    state = ann.accept(news).state
    assert ([each.name for each in state.injuries], state.gear[0].state, state.name) == (
        ["A deep cut"],
        "broken",
        "Annie",
    )
    assert "Nothing changes" in ann.go(news).text and "Nothing changes" in bo.go(news).text


def test_changes_that_build_on_what_a_phone_lacks_ask_for_the_whole_sheet():
    gm, ann, _ = seated()
    stale = Player(7).accept(ann.link())
    collect(gm, ann.tap("Play").type("Posts", "4").link()).tap(gm.find("hurt"))
    assert "Ask for the whole sheet" in stale.go(link(gm.tap("Send it"))).alert


def test_the_gm_can_roll_a_call_for_someone_with_the_same_dice():
    gm, ann, _ = seated()
    faces = ann.go(sent(call(gm))).roll()["data-faces"]
    assert gm.tap("Roll for Ann").roll()["data-faces"] == faces
    assert [each["data-faces"] for each in rolls(collect(gm, post(ann)))] == [faces]


def test_death_in_a_call_still_needs_consent():
    gm, ann, _ = seated("escapades")
    assert ann.go(sent(call(gm).tap("Offer death"))).roll() is None
    assert ann.tap("No, not death").roll() and "accepted" not in post(ann)


@pytest.mark.parametrize("game", ["kids", "escapades"])
def test_getting_ready_for_an_answer_makes_its_very_code_and_stores_nothing(game):
    gm, ann, _ = seated(game)
    # A first answer also moves the character to the table, so it can't be made ahead.
    ann.go(sent(call(gm))).roll()
    forget_drawn()
    (get_ready,) = ann.go(sent(call(gm))).asked("rehearse")
    stored, screen = dict(ann.storage), ann.html
    with codes_drawn() as urls:
        get_ready()
    assert (len(urls), ann.storage, ann.draw().html) == (1, stored, screen)
    ann.roll()
    assert (ann.find("share-link") or ann.tap("Show the GM").find("share-link"))["value"] == urls[0]


def test_the_answer_is_made_ready_again_for_the_die_that_is_chosen():
    gm, ann, _ = seated("escapades")
    ann.go(sent(call(gm))).roll()
    (get_ready,) = ann.go(sent(call(gm))).tap("d10").asked("rehearse")
    with codes_drawn() as urls:
        get_ready()
    ann.roll()
    assert [ann.find("share-link")["value"]] == urls and not ann.browser.rehearse.called
