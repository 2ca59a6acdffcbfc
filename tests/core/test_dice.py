from collections import Counter

import pytest

from highestdie.core.dice import SecureDice, check_faces, find_faces, read_faces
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


@pytest.mark.parametrize(
    "pasted",
    [
        "2513",
        "4d6kh1 (2, 5, 1, 3) = 5",
        "12:04, Today: Pip rolled 5 using 4d6, keeping the highest, with rolls of 2,5,1,3.",
        "Roll: 4D6+1 [2 + 5 + 1 + 3] Result: 12",
    ],
)
def test_faces_are_found_in_a_rollers_line(pasted):
    assert find_faces(pasted, (6, 6, 6, 6)) == (2, 5, 1, 3)


def test_a_line_that_could_be_read_two_ways_is_refused():
    assert find_faces("12", (12, 6)) == (12,)
    with pytest.raises(DiceError, match="can't be picked out"):
        find_faces("1d6+1 (5) = 6", (6,))
