"""An evening with a beginning, a middle and an end."""

import pytest

from highestdie.core.lists import starter
from highestdie.games import GAMES
from highestdie.games.kids.kid import Kid
from tests.exchange.test_calls import seated
from tests.player import ADDRESS, LoadedDice, Player
from tests.ui.pages.test_table import collect, link, play, table


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_part_has_two_dozen_entries(game):
    parts = ("openings", "goals", "opponents", "places", "twists", "hooks", "climaxes", "secrets")
    assert min(len(starter(game.package, each)) for each in parts) >= 24


def test_the_end_of_an_episode_reaches_everyone_once():
    gm, ann, bo, cy = seated("escapades", ("Ann", "Bo", "Cy"), wealth="dust")
    gm.tap("Start an episode")
    ann.tap("Play").tap("Take an injury")
    collect(
        gm,
        bo.tap("Play").tap("End the episode").tap("Get richer than").tap("Start episode 2").link(),
    )
    cy.tap("Play").tap("End the episode").tap("Get richer than").tap("Start episode 2")
    ending = link(gm.tap("End the episode"))
    assert [each.go(ending).accept(ending).state.downtime for each in (ann, bo, cy)] == [
        "open",
        "",
        "",
    ]
    ann.tap("Get richer than").accept(ending)
    collect(gm, " ".join(each.link() for each in (ann, bo, cy)))
    assert [(m.character.wealth, len(m.character.injuries)) for m in gm.state.party] == [
        ("dulls", 1),
        ("dulls", 0),
        ("dulls", 0),
    ]
    assert gm.find("conflict") is None
    gm.tap("Start the next").tap("End the episode")
    assert [(m.character.episode, m.character.downtime) for m in gm.state.party] == [
        (2, "open")
    ] * 3


def test_the_send_off_has_the_best_and_worst_rolls_and_keepsakes(player):
    play(table(player, "kids", Kid("Ann", player="Sam"), Kid("Zed"))).tap("Zed").tap("Fight").roll(
        6
    )
    play(player).tap("Start an episode")
    for name, face in (("Ann", 5), ("Zed", 1), ("Zed", 3)):
        play(player).tap(name).tap("Fight").roll(face)
    (post,) = play(player).tap("End the episode").tap("Copy the recap").asked("copy")
    assert (
        "Best roll: Ann: Fight (Forceful 0), rolling 5" in post
        and "Worst roll: Zed: Fight (Forceful 0), rolling 1" in post
    )
    assert "played by Sam" in player.tap("Their keepsake").text
    assert player.tap("Share").asked("share_picture") == ("ann-2027-01-15.png",)


@pytest.mark.parametrize("game", GAMES)
def test_players_who_scan_one_invitation_are_set_apart_and_tied(game):
    gm = table(Player(9), game)
    invitation, players = link(gm), []
    for number in range(4):
        # The same dice on every phone, as the worst luck would have it.
        guest = Player(1).accept(invitation)
        guest.dice._random.seed(number)
        players.append(guest.tap("Save and play"))
        guest.key = guest.session.route.part(1)
    party = [
        each.character
        for each in collect(gm, " ".join(each.link() for each in players)).state.party
    ]
    for line in GAMES[game].unshared:
        assert len({getattr(each, line) for each in party}) == 4
    assert [each.history_with for each in party[1:]] == [each.name for each in party[:3]]
    assert players[3].accept(gm.link(f"{gm.key}.{players[3].key}")).state == party[3]


def test_a_dealt_kid_keeps_a_secret_of_their_own(player):
    party = table(player).tap("Deal").tap("Deal 8").state.party
    assert len({each.character.secret for each in party}) == 8
    assert (
        party[0].character.secret
        in Player(1).accept(player.link(f"{player.key}.{party[0].id}")).text
    )


def test_prompts_do_not_repeat_until_their_list_is_spent(player):
    play(table(player, "escapades"))
    for _ in range(37):
        player.tap("Who?")
    drawn = [each.text.removeprefix(each.name) for each in player.events()[-37:]]
    assert (len(set(drawn[:36])), drawn[36] in drawn[:36]) == (36, True)


def test_a_rewind_needs_no_marker(player):
    play(table(player, "kids", Kid("Pip"))).tap("Teen").tap("Reveal Teen").tap(
        "Take 1 physical"
    ).tap("Ghost")
    state = player.tap("Safety").tap("Just after: Enter Teen").state
    assert (len(state.opponents), state.party[0].character.physical) == (1, 0)


def test_a_half_typed_boundary_stays_at_its_table(player):
    table(player).tap("Setup").tap("Pass the").type("Something", "Spiders")
    assert "Spiders" not in table(player).tap("Setup").tap("Pass the").html


def test_print_enlarges_a_dense_code_and_holds_the_rulings(player):
    table(player, "kids", Kid("Pip", pockets=tuple(str(7**n) for n in range(60, 72))))
    player.tap("Setup").type("A new ruling", "No cats").tap("Add to Rulings")
    assert player.tap("Print character cards").page.select(".dense .qr")
    assert (
        "No cats" in player.tap("Back").tap("Print the rules").text and "Our ruling" in player.text
    )


def test_a_random_kids_best_stat_suits_their_type():
    kids = [GAMES["kids"].generate(LoadedDice(seed)) for seed in range(80)]
    assert (
        {each.forceful for each in kids if each.type == "Wild"}
        == {each.agile for each in kids if each.type == "Sneaky"}
        == {2}
    )


def test_a_mark_and_its_line_in_the_feed_are_drawn_together(player):
    gm = player.go("#/table").tap("Run a table: Kids").tap("Deal characters").tap("Deal 2")
    hurt = gm.tap("Party").find("hurt")
    assert gm.tap(hurt).find("member")["data-hurt"] == "1,0"
    assert "Takes 1" in gm.find("feed-entry").text
    assert "Hello" in gm.type("What happened", "Hello").tap("Add note").find("feed-entry").text


def test_a_newcomer_is_told_how_to_sit_down_and_what_this_moves_numbers_mean(player):
    gm = Player(1).go("#/table").tap("Run a table: Kids").tap("Invite")
    player.accept(gm.find("share-link")["value"].removeprefix(ADDRESS)).tap("Save and play")
    assert "For the GM alone" in player.tap("Show the GM").text
    assert "2 dice with 6 sides" in player.go("#/roll/kids/fight?stat=1").text
    assert "1 to 2 is “Fail”; 3 to 4 is “Partial”; 5 to 6 is “Success”" in player.roll(3, 1).text


def test_a_kid_whose_secret_the_table_lacks_is_hooked_by_what_they_can_do(player):
    gm = table(player, "kids", Kid("Pip", abilities=("Dogs trust you",)))
    (hook,) = gm.tap("Party").tap(gm.find("start-episode")).state.episode.hooks
    assert hook.text.endswith("is counting on it: “Dogs trust you”")
