"""The expected values here are written out from the rule text, never read from the engine."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from highestdie.core.errors import RuleError
from highestdie.core.rolls import odds
from highestdie.games.kids import GAME
from highestdie.games.kids.rolls import read_kind, travel_bonuses

# The outcome of each total from 0 to 7, by its first letter.
GENERAL, EASIER = "ffffppsl", "fffppssl"
BANDS = {"any": GENERAL, "insult": GENERAL, "steal": GENERAL}
BANDS |= dict.fromkeys(["fight", "throw", "travel", "anyway"], EASIER)
DICE = {-1: 1, 0: 1, 1: 2, 2: 3, 3: 3}


def roll(move, **choices):
    return GAME.roll(move, {name: str(value) for name, value in choices.items()})


def total(stat, best):
    return 3 if (stat, best) == (-1, 4) else best + (stat == 3)


@pytest.mark.parametrize(("move", "stat"), list(product(BANDS, DICE)))
def test_every_combination_of_up_to_five_dice_lands_in_its_band(move, stat):
    for count in range(DICE[stat], 6):
        ready = roll(move, stat=stat, extra=count - DICE[stat])
        for faces in product(range(1, 7), repeat=count):
            result = ready.resolve(faces)
            assert result.total == total(stat, max(faces))
            assert result.outcome[0] == BANDS[move][result.total]
            assert faces[result.kept] == max(faces)


@pytest.mark.parametrize(("move", "stat"), list(product(BANDS, DICE)))
def test_odds_agree_with_icepool_for_every_pool(move, stat):
    for extra in range(7):
        judge = icepool.d6.highest(DICE[stat] + extra).map(lambda n: BANDS[move][total(stat, n)])
        for outcome, chance in odds(roll(move, stat=stat, extra=extra)).items():
            assert chance == judge.probability(outcome[0])


@pytest.mark.parametrize(
    ("stat", "general", "easier"),
    [
        (-1, "2/3 1/6 1/6 0", "1/3 1/3 1/3 0"),
        (0, "1/2 1/3 1/6 0", "1/3 1/3 1/3 0"),
        (1, "1/4 4/9 11/36 0", "1/9 1/3 5/9 0"),
        (2, "1/8 49/108 91/216 0", "1/27 7/27 19/27 0"),
        (3, "1/27 7/27 61/216 91/216", "1/216 13/108 49/108 91/216"),
    ],
)
def test_odds_match_the_reference_table(stat, general, easier):
    for move, bands in BANDS.items():
        found = " ".join(map(str, odds(roll(move, stat=stat)).values()))
        assert found == (general if bands == GENERAL else easier)


def test_the_largest_pool_is_priced_from_six_resolutions(monkeypatch):
    largest = roll("travel", stat=3, extra=6, kid="sneaky", protege=1, through="rooftops,catacombs")
    asked, resolve = [], type(largest).resolve
    monkeypatch.setattr(type(largest), "resolve", lambda *a: asked.append(a) or resolve(*a))
    assert odds(largest)["lucky"] == 1 - Fraction(5, 6) ** 11
    assert len(asked) == 6


@pytest.mark.parametrize(
    ("kid", "protege", "through", "bonuses"),
    [
        ("Weird", False, "catacombs streets", 1),
        ("Weird", True, "catacombs", 1),
        ("Wild", True, "catacombs", 1),
        ("Sneaky Kid", True, "rooftops catacombs", 2),
        ("Sneaky", False, "catacombs alleyways", 0),
        *((kid, False, "alleyways", 1) for kid in ("Nice", "Wise", "Smart")),
        *((kid, False, "streets", 0) for kid in ("Weird", "Sneaky", "Nice", "Wise", "Smart")),
        *((kid, False, "streets", 1) for kid in ("Wild", "Performer", "Inspired", "Sleepy")),
        ("Wild", True, "streets", 0),
        ("Wild", False, "streets rooftops", 0),
        ("Wild", False, "", 0),
        ("", False, "streets", 0),
    ],
)
def test_travel_bonuses(kid, protege, through, bonuses):
    assert len(travel_bonuses(read_kind(kid), protege, through.split())) == bonuses


@pytest.mark.parametrize(("stat", "dice", "adds"), [(-1, 1, 0), (0, 2, 0), (2, 3, 1), (3, 4, 1)])
def test_a_travel_bonus_raises_the_stat_then_adds_dice(stat, dice, adds):
    result = roll("travel", stat=stat, kid="sneaky", through="rooftops").resolve([4] * dice)
    assert result.total == 4 + adds
    assert "Rooftops" in result.reasons[0]


@pytest.mark.parametrize(
    ("move", "choices", "face", "expected"),
    [
        ("fight", {"rules": "general-bands"}, 3, (3, "fail")),
        ("fight", {"rules": "general-bands"}, 5, (5, "partial")),
        ("fight", {"rules": "subtract", "stat": -1}, 5, (4, "partial")),
        ("any", {"rules": "subtract", "stat": -1}, 1, (0, "fail")),
        ("travel", {"rules": "travel-adds", "kid": "wild", "through": "streets"}, 6, (7, "lucky")),
    ],
)
def test_house_rules_change_the_roll_and_say_so(move, choices, face, expected):
    result = roll(move, **choices).resolve([face])
    assert (result.total, result.outcome) == expected
    assert result.reasons[-1].startswith("House rule")


def test_added_travel_bonuses_stop_at_seven():
    ready = roll("travel", stat=3, rules="travel-adds", kid="weird", through="catacombs")
    assert ready.resolve([6, 1, 1]).total == 7


def test_a_house_rule_that_changed_nothing_is_not_mentioned():
    assert "House" not in " ".join(roll("fight", rules="general-bands").resolve([6]).reasons)


def test_only_a_wild_kids_fight_deals_more_and_luck_adds_none():
    assert roll("fight", kid="wild").resolve([5]).facts["hurt"] == "2"
    assert "4 physical Hurt" in roll("fight", kid="wild", hurt=4).resolve([3]).story
    assert roll("throw", kid="wild").resolve([5]).facts["hurt"] == "1"
    assert roll("insult", stat=3).resolve([6, 6, 6]).facts == {"hurt": "1", "track": "nonphysical"}
    assert roll("fight").resolve([2]).facts == {}


def test_only_a_sneaky_kid_travels_by_agile():
    assert roll("travel", kid="sneaky", using="agile").using == "agile"
    assert roll("travel", kid="wise", using="agile").using == "insightful"


@pytest.mark.parametrize(
    "bad", [{"stat": 4}, {"stat": "two"}, {"extra": 7}, {"using": "luck"}, {"rules": "chaos"}]
)
def test_a_bad_choice_is_named(bad):
    with pytest.raises(RuleError, match=next(iter(bad))):
        roll("any", **bad)
