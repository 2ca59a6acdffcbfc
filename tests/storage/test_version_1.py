"""What the release of format 1 stored, on a player's phone and a GM's."""

import json
from pathlib import Path

import pytest

from tests.player import Memory, Player

FROZEN = json.loads(
    (Path(__file__).parent.parent / "fixtures/two-phones-1.json").read_text("utf-8")
)
IDS = FROZEN["ids"]


def phone(name, way="storage"):
    if way == "storage":
        return Player(len(name), Memory(FROZEN["phones"][name]["storage"]))
    backup = json.dumps(FROZEN["phones"][name]["backup"]).encode()
    return Player(len(name)).go("#/open").type("A file", backup).tap("Restore")


@pytest.mark.parametrize("way", ["storage", "backup"])
@pytest.mark.parametrize("name", FROZEN["phones"])
def test_journals_read_as_they_did(name, way):
    player = phone(name, way)
    for key, told in FROZEN["phones"][name]["journals"].items():
        entries = player.go(f"#/journal/{key}").page.select(".told")
        assert ([" ".join(each.get_text(" ").split()) for each in entries], player.alert) == (
            told,
            "",
        )


def test_consent_and_the_bargain_are_known_without_their_words():
    assert [each.marks for each in phone("player").journal(IDS["hero"]) if each.marks] == [
        ("lethal",),
        ("bargain",),
    ]


def test_old_steps_are_still_undone():
    player = phone("player").go(f"#/sheet/{IDS['hero']}")
    counts = [len(player.tap("Undo").library.need(IDS["hero"]).state.injuries) for _ in range(7)]
    assert (counts, player.alert) == ([3, 3, 3, 3, 2, 1, 0], "")
