from itertools import product

import icepool
import pytest

from highestdie.core.rolls import odds
from highestdie.games.escapades.rolls import Oracle, RiskRoll


def band(best):
    return {1: "fail", 2: "fail", 3: "partial", 4: "partial"}.get(best, "success")


@pytest.mark.parametrize(
    ("die", "helped", "hindered", "steps"), list(product([6, 8, 10, 12], *[[False, True]] * 3))
)
def test_every_risk_roll_against_the_bands_and_icepool(die, helped, hindered, steps):
    roll = RiskRoll(die, helped, hindered, ("step-down",) if steps else ())
    main = die if not hindered else {6: 4, 8: 6, 10: 8, 12: 10}[die] if steps else 4
    assert roll.pool == ((main, 6) if helped else (main,))
    for faces in product(*(range(1, sides + 1) for sides in roll.pool)):
        result = roll.resolve(faces)
        assert (result.total, result.outcome) == (max(faces), band(max(faces)))
        assert ("House rule" in " ".join(result.reasons)) == (hindered and main != 4)
    judge = icepool.highest([icepool.d(sides) for sides in roll.pool]).map(band)
    assert odds(roll) == {outcome: judge.probability(outcome) for outcome in roll.outcomes}


@pytest.mark.parametrize(
    ("helped", "expected"), [(False, "0 1/3 1/2 3/5 2/3"), (True, "1/3 5/9 2/3 11/15 7/9")]
)
def test_odds_match_the_reference_table(helped, expected):
    rolls = [RiskRoll(6, helped, True), *(RiskRoll(die, helped) for die in (6, 8, 10, 12))]
    assert " ".join(str(odds(roll)["success"]) for roll in rolls) == expected


@pytest.mark.parametrize(
    ("face", "facts", "words"),
    [
        (1, "yes -3 false", "Yes, but…"),
        (2, "no -2 false", "No, and…"),
        (3, "yes -1 true", "Yes, but…"),
        (4, "no 1 true", "No, but…"),
        (5, "yes 2 false", "Yes, and…"),
        (6, "no 3 false", "No, but…"),
    ],
)
def test_the_oracle(face, facts, words):
    result = Oracle().resolve([face])
    assert (" ".join(result.facts.values()), result.headline) == (facts, words)


def test_a_neutral_middle_keeps_its_surprise():
    results = [Oracle(("neutral",)).resolve([face]) for face in range(1, 7)]
    assert [each.facts["fortune"] for each in results] == ["-3", "-2", "0", "0", "2", "3"]
    assert results[2].facts["surprise"] == "true"
    assert "House rule" in results[2].reasons[-1]
