from collections import Counter

import pytest

from highestdie.core.dice import SecureDice, check_faces, read_faces
from highestdie.core.errors import DiceError


@pytest.mark.parametrize(
    "typed", ["3 6 2", "3,6,2", " 3, 6,  2\n", "3+6+2", "(3; 6; 2)", "3, 6 and 2.", "\uff13 6\xa02"]
)
def test_faces_are_read_however_they_are_typed(typed):
    assert read_faces(typed) == (3, 6, 2)


@pytest.mark.parametrize("typed", ["three", "-3", "3d6", "9" * 5000])
def test_what_is_not_a_face_is_refused(typed):
    with pytest.raises(DiceError, match="not a die face"):
        read_faces(typed)


@pytest.mark.parametrize(
    ("faces", "cause"), [((7, 1), "d6 can't show 7"), ((0, 1), "show 0"), ((1,), "takes 2 dice")]
)
def test_impossible_faces_are_named(faces, cause):
    with pytest.raises(DiceError, match=cause):
        check_faces((6, 6), faces)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
def test_secure_dice_share_their_source_evenly_and_discard_the_tail(sides, monkeypatch):
    tail = range(2**32 - 2**32 % sides, 2**32)
    draws = iter([*tail, *range(tail.start - sides * 5, tail.start)])
    monkeypatch.setattr("os.urandom", lambda size: next(draws).to_bytes(size))
    assert [SecureDice().roll(sides) for _ in range(sides * 5)] == [*range(1, sides + 1)] * 5


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
def test_the_real_source_is_fair(sides):
    # By Hoeffding's inequality, fair dice stray this far less than once in 10^15 runs.
    dice, throws = SecureDice(), 100_000
    counts = Counter(dice.roll(sides) for _ in range(throws))
    assert sorted(counts) == list(range(1, sides + 1))
    assert all(abs(count / throws - 1 / sides) < 0.014 for count in counts.values())
