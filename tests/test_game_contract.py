"""What every game must do. A third game, which the app has never heard of, passes it too."""

import copy
import re
import sys
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

import highestdie
from highestdie.core import Event
from highestdie.core.episode_events import Recapped
from highestdie.core.events import Disclosed, Noted
from highestdie.core.lists import starter
from highestdie.core.rolls import odds
from highestdie.core.schema import Tagged, decode, encode
from highestdie.core.throwing import Rolled
from highestdie.games import GAMES
from highestdie.ui.parts.screens import SCREENS
from highestdie.wording.events import sentence
from tests.player import Memory, Player
from tests.third_game import screens as third_screens
from tests.third_game.screens import SCREENS as THIRD
from tests.ui.pages.test_table import collect, link, play, sent, table


@pytest.fixture(params=[*SCREENS.values(), THIRD], ids=lambda screens: screens.game.id)
def game(request, monkeypatch):
    """The game, after adding it to the list, with its screens in their place."""
    monkeypatch.setitem(GAMES, request.param.game.id, request.param.game)
    package = f"highestdie.ui.games.{request.param.game.id}"
    monkeypatch.setitem(sys.modules, package, sys.modules.get(package, third_screens))
    return request.param.game


def test_lists_are_complete(game):
    assert "ties" in [kind.id for kind in game.lists]
    for kind in game.lists:
        rows = starter(game.package, kind.id)
        assert (
            len({row["id"] for row in rows})
            == len({kind.cells(row) for row in rows})
            == len(rows)
            > 0
        )
        assert all(kind.cells(kind.checked(row)) == kind.cells(row) for row in rows)
    assert all(row["text"].count("{other}") == 1 for row in starter(game.package, "ties"))


def test_odds_are_those_of_every_throw_and_every_move_has_a_rule(game, player):
    character, rules = game.generate(player.dice), ",".join(each.id for each in game.switches)
    for move in game.moves:
        for choices in ({}, game.fill_choices(character, move, {}), {"rules": rules}):
            roll = game.roll(move, choices)
            throws = list(product(*(range(1, sides + 1) for sides in roll.pool)))
            met = Counter(roll.resolve(faces).outcome for faces in throws)
            assert odds(roll) == {each: Fraction(met[each], len(throws)) for each in roll.outcomes}
    assert set(game.moves) <= {section.id for section in game.reference(())}


def test_saves_links_and_backups_round_trip(game, player):
    made = player.make(game.id, notes="").state
    link = player.link(to="me")
    backup = player.go("#/storage").tap("Download a backup").asked("download")[1].encode()
    for other in (
        Player(1, Memory(player.storage)),
        Player(2).go(link).tap("Keep this character"),
        Player(3).go("#/open").type("A file", backup).tap("Restore"),
    ):
        assert other.library.need(player.key).state == made


def test_undo_restores_fifty_deep_after_a_reload(game, player):
    states = [player.make(game.id).tap("Edit").state]
    states += [player.tap("Reroll: Name").state for _ in range(50)]
    again = Player(1, player.storage).go(f"#/sheet/{player.key}")
    for expected in states[-2::-1]:
        assert again.tap("Undo").library.need(player.key).state == expected
    assert again.tap("Redo").library.need(player.key).state == states[1]


def test_every_screen_renders_and_keeps_markup_as_text(game, player):
    player.go(f"#/new/{game.id}").type("Name", "<script>").tap(player.find("save"))
    for move in game.moves:
        assert player.go(f"#/roll/{game.id}/{move}").roll()
    player.go("#/table").tap(f"Run a table: {game.title}").tap("Deal characters").tap("Deal 2")
    seen, waiting = set(), ["#/", f"#/tables/{game.id}", str(player.session.route)]
    while waiting:
        link = waiting.pop()
        if (path := link.partition("?")[0]) not in seen:
            seen.add(path)
            assert (player.go(link).alert, len(player.page.select("h1"))) == ("", 1), link
            assert "<script>" not in player.html
            before = dict(player.storage), copy.deepcopy(player.session.visit.held)
            assert (dict(player.draw().storage), player.session.visit.held) == before
            waiting += [each["href"] for each in player.page.select("a[href^='#']")]
    assert {path.split("/")[1] for path in seen} >= {
        "sheet",
        "edit",
        "journal",
        "share",
        "print",
        "rules",
        "safety",
    }


def test_an_evening_is_played_from_the_invitation_to_the_recap(game):
    gm = table(Player(9), game.id)
    ann = Player(1).accept(link(gm)).tap("Save and play")
    ann.key = ann.session.route.part(1)
    collect(gm, ann.link()).tap("Start an episode")
    for part in gm.page.select("[data-tap*=reroll_part]"):
        assert not gm.tap(part).alert
    gm.tap("Reveal the opening")
    for _ in gm.state.episode.scenes[:-1]:
        gm.tap("Skip this scene")
    gm.tap("Reveal the twist").tap("Open the scene").tap(gm.find("call"))
    gm.tap(gm.page.select("[aria-label=Against] button")[1])
    faces = ann.go(sent(gm)).roll()["data-faces"]
    assert collect(gm, ann.find("post").text).rolled() == [faces]
    ann.accept(link(play(gm).tap("End the episode")))
    assert f"rolling {faces.replace(',', ', ')}" in ann.tap("Journal").text
    assert gm.state.episode.twist in gm.tap("Journal").tap("Export as").asked("download")[
        1
    ].replace("\\", "")
    assert (gm.alert, ann.alert, "newer version" in gm.text + ann.text) == ("", "", False)


def test_every_event_has_a_sentence(game):
    """A base class is what a format-2 entry becomes, and those bring their own words."""
    kinds = [
        each
        for each in Tagged.classes.values()
        if issubclass(each, Event)
        and each.__module__.startswith(("highestdie.core", game.package))
        and (each in (Noted, Recapped) or not each.__subclasses__())
    ]
    result = game.roll(next(iter(game.moves))).resolve([1])
    for kind in kinds:
        made = {Rolled: Rolled(result), Disclosed: Disclosed(Rolled(result))}
        event = made.get(kind) or kind(game=game.id)
        assert "newer version" not in sentence(event), kind
        assert decode(Event, encode(event, sparse=True)) == event


def test_shared_code_names_no_game():
    root = Path(highestdie.__file__).parent
    lists = (root / "games/__init__.py", root / "api.py")
    for file in root.rglob("*.py"):
        if file not in lists and not set(GAMES) & set(file.relative_to(root).parts):
            code = re.sub(r'(?s)""".*?"""', "", file.read_text("utf-8"))
            assert not re.search("|".join(GAMES), code), file
