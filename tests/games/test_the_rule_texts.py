"""Facts of the two rule texts that no procedure's own test holds."""

import pytest

from highestdie.core.lists import starter
from highestdie.games import GAMES
from highestdie.games.kids.moves import MOVES


def test_each_move_takes_its_printed_stat():
    fixed = {
        "fight": "forceful",
        "insult": "insightful",
        "throw": "agile",
        "steal": "agile",
        "travel": "insightful",
    }
    assert {move.id: move.stat for move in MOVES.values() if move.stat} == fixed


@pytest.mark.parametrize(
    ("move", "face", "words"),
    [
        ("any", 6, "no worse off"),
        ("fight", 3, "counterattack"),
        ("fight", 5, "no opening"),
        ("insult", 4, "comeback or other trouble"),
        ("steal", 3, "hands are empty"),
        ("steal", 4, "they saw"),
        ("steal", 6, "nobody saw"),
        ("travel", 2, "face to face"),
        ("travel", 3, "15 feet"),
        ("travel", 5, "unseen"),
        ("anyway", 3, "a price or a dilemma"),
        ("anyway", 5, "trouble passes"),
    ],
)
def test_each_outcome_tells_its_own_story(move, face, words):
    assert words in GAMES["kids"].roll(move).resolve([face]).story


@pytest.mark.parametrize(
    ("game", "topics"),
    [
        (
            "kids",
            (
                "no weapons or armour",
                "rule an idea out",
                "15 minutes",
                "8 hours",
                "Out-of-character",
                "lure",
            ),
        ),
        (
            "escapades",
            (
                "change your plan",
                "only for the last kind",
                "without an answer in mind",
                "plenty of detail",
                "Unless the GM says no",
            ),
        ),
    ],
)
def test_the_reference_covers_what_the_app_cannot_enforce(game, topics):
    text = " ".join(each for section in GAMES[game].reference(()) for each in section.paragraphs)
    assert [topic for topic in topics if topic not in text] == []


def test_the_five_given_escapades_keep_their_slots():
    rows = starter(GAMES["escapades"].package, "escapades")
    slots = {f"{row['table']} {row['roll']}": row["title"] + row["text"] for row in rows}
    facts = {
        "1-2 3.5": "affair of honour",
        "1-2 4.3": "pankratist",
        "3-4 1.2": "Bustle Street",
        "3-4 3.5": "kiss",
        "5-6 3.6": "Royal Dancing School",
    }
    assert [slot for slot, fact in facts.items() if fact not in slots[slot]] == []
