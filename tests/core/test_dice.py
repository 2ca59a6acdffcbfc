from collections import Counter

import pytest

from highestdie.core.dice import SecureDice, check_faces
from highestdie.core.errors import DiceError
from highestdie.core.typed_dice import read_faces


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
    assert read_faces(pasted, (6, 6, 6, 6)) == (2, 5, 1, 3)


@pytest.mark.parametrize(
    ("pool", "line", "faces"),
    [
        ((6,), "Bo rolled 7 using 1d6+2.", (5,)),
        ((6,), "Bo rolled 0 using 1d6-1", (1,)),
        ((6,), "1d6+1 (5) = 6", (5,)),
        ((6,), "d6: 4", (4,)),
        ((12,), "12", (12,)),
        ((6,), "09:05, Tue 30 Nov 2021: Bo2 rolled 3 using 1d6.", (3,)),
        ((6, 6), "2d6+2 : 1, 6 + 2", (1, 6)),
        ((6, 6), "2d6 - 1 → [3, 4] - 1 = 6", (3, 4)),
        ((6, 6), "/roll 2d6\n@bo#1234 rolled 2d6 (1, 2)", (1, 2)),
        ((6, 6), "🎲 1 🎲 6", (1, 6)),
        ((6, 6), "Result: 2, 5", (2, 5)),
        ((6, 6, 6), "Request: [3d6 k1] Roll: [6] Dropped: [4, 4] Result: 6", (6, 4, 4)),
        ((6, 6, 6), "3d6kh1 (**4**, ~~3~~, ~~1~~) = `4`", (4, 3, 1)),
        ((10, 6), "1d6 (6) + 1d10 (9) = 15", (9, 6)),
        ((10, 6), "[2] d6 + [10] d10", (10, 2)),
        ((8, 6), "1d8+1d6: [7] + [1] = 8", (7, 1)),
    ],
)
def test_a_line_is_read_against_the_pool(pool, line, faces):
    assert read_faces(line, pool) == faces


@pytest.mark.parametrize(
    ("pool", "line", "cause"),
    [
        ((6,), "2d6 (1,4) Total: 5", "rolls 2d6, but this roll takes d6"),
        ((10, 6), "2d6 (5,3)", "takes d10 . d6"),
        ((12,), "1d20 (7)", "rolls d20"),
        ((6, 6), "2d6 = 7", "gives a total"),
        ((6, 6), "2d6 (1, 2) and then 2d6 (3, 4)", "more than one way"),
        ((6,), "Bo rolled 9 using 1d6+1", "can't show 8"),
        ((12, 6), "12", "takes 2 dice"),
        ((6,), "-3", "not a die face"),
        ((6,), "1 " * 5000, "at most"),
    ],
    ids=range(9),
)
def test_a_line_that_does_not_fit_says_why(pool, line, cause):
    with pytest.raises(DiceError, match=cause):
        read_faces(line, pool)
