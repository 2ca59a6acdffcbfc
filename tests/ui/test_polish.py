"""Small things that a player would trip over."""

from dataclasses import replace

import pytest

from highestdie.core.throwing import make_roll
from highestdie.formats.posts import STYLES, event_post, facts_post
from highestdie.formats.prose import posts_in
from highestdie.games import GAMES
from highestdie.games.escapades.growth import why_not_prosper
from highestdie.games.escapades.hero import Hero
from highestdie.ui import returning
from tests.exchange.test_calls import call, seated
from tests.ui.pages.test_table import sent


@pytest.fixture
def kid(player):
    player.go("#/new/kids").type("Name", "Bella").type("Secret", "A stolen key")
    player.tap("Save and play")
    player.key = player.session.route.part(1)
    return player


def test_a_result_stays_while_the_next_roll_is_chosen(kid):
    faces = kid.go("#/roll/kids/anyway").roll()["data-faces"]
    kid.tap(kid.page.select_one(".chip[aria-pressed=false]"))
    assert kid.find("result")["data-faces"] == faces


def test_a_link_that_sets_a_stat_says_what_the_kid_has(kid):
    own = kid.state.agile
    kid.go("#/roll/kids/steal?stat=3")
    assert f"uses +3, but Bella has Agile {own:+}".replace("+0", "0") in kid.text
    assert "stat" not in kid.tap("Use my own").session.route.params


def test_a_player_prints_their_sheet_without_its_secret(kid):
    kid.tap("Print the sheet")
    assert "Bella" in kid.text and "stolen key" not in kid.text


def test_copies_have_names_of_their_own(kid):
    kid.go("#/characters").tap("Duplicate Bella").tap("Duplicate Bella")
    assert "Bella (copy)" in kid.text and "Bella (copy 2)" in kid.text


def test_a_limit_past_the_most_is_refused(kid):
    before = kid.state
    assert "600" in kid.tap("Edit").type("Physical limit", "601").alert
    assert kid.state == before


def test_a_blank_wealth_is_called_blank():
    assert why_not_prosper(Hero()).startswith("No wealth is written")


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_a_name_cannot_turn_a_post_round(style):
    assert "\u202e" not in facts_post("Bel\u202ela", "x\u202e", (("a", "\u202eb"),), style)


def test_a_new_gms_screen_has_one_gold_button(player):
    player.go("#/table").tap("Run a table: Kids")
    assert len(player.page.select(".button.strong, .button.primary")) == 1


def test_the_sheet_is_drawn_ahead_from_any_screen_and_never_once_deleted(kid):
    session = kid.go("#/rules/kids").session
    drawn = returning.drawn_ahead(session, returning.own_sheet(session))
    assert "A stolen key" in drawn["regions"]["main"] and session.route.part(0) == "rules"
    kid.go("#/characters").tap("Delete Bella")
    assert returning.own_sheet(session) == ""


def test_a_blank_hero_is_told_what_wealth_is_and_not_that_theirs_is_wrong(player):
    player.go("#/new/escapades").tap("Start blank")
    assert "Poorest first" in player.text and "“”" not in player.text
    assert "“”" not in player.tap("Save and play").text


def test_a_name_with_a_direction_control_leaves_no_roll_in_the_prose():
    thread = "Bo Tin\nBo whistles, and waits.\n{}"
    rolled = make_roll(GAMES["kids"], "any", {}, (4,))
    block = event_post(replace(rolled, who="Bo \u202eTin", about="call"), STYLES["plain"])
    text = thread.format(f"{block}\nhttps://example.org/#/c/abc")
    assert [each.text for each in posts_in(text, {"bo": ("Bo \u202eTin",)})] == [
        "Bo whistles, and waits."
    ]


def test_an_answer_by_post_has_one_button_that_copies_it():
    gm, ann, _ = seated()
    ann.go(sent(call(gm))).roll()
    assert len(ann.page.select("[data-tap*=copy_post]")) == 1
    assert ann.find("post").find_parent("details") is None


def test_an_answer_that_is_opened_again_is_headed_by_the_die_that_was_rolled():
    gm, ann, _ = seated("escapades")
    link = sent(call(gm))
    ann.go(link).tap("d10").roll()
    assert "d10" in ann.go("#/").go(link).page.select_one(".banner").text


def test_a_long_recap_keeps_its_beginning():
    gm, _, _ = seated("escapades")
    gm.tap(gm.find("start-episode"))
    for number in range(35):
        gm.type("What happened", f"Moment {number}.").tap("Add note")
    assert "Moment 0." in gm.tap(gm.find("end-episode")).text


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Bo runs home: LINK", "Bo runs home"),
        ("Bo looks up. There it is: LINK", "Bo looks up. There it is"),
        ("Bo looks up. Mi tirada: LINK", "Bo looks up."),
        ("Bo ducks LINK and runs for the door.", "Bo ducks and runs for the door."),
    ],
)
def test_words_beside_a_link_are_kept_unless_they_only_point_at_it(written, kept):
    thread = "Bo Tin\n" + written.replace("LINK", "https://example.org/#/c/abc")
    assert [each.text for each in posts_in(thread, {"bo": ("Bo Tin",)})] == [kept]
