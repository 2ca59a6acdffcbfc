from highestdie.core.ancestry import MOST_WRITERS, advanced, joined, standing


def test_a_join_has_seen_all_that_either_has():
    assert joined({"a": 3, "b": 1}, {"b": 2, "c": 1}) == {"a": 3, "b": 2, "c": 1}


def test_the_writer_heard_from_longest_ago_is_forgotten_past_the_limit():
    full = {f"w{n}": 1 for n in range(MOST_WRITERS)}
    kept = {**dict.fromkeys([*full][1:], 1), "new": 1}
    assert advanced(full, "new") == joined(full, {"new": 1}) == kept


def test_how_copies_stand():
    pasts = ({"a": 1}, {"a": 2}, {"a": 3}, {"b": 1})
    assert [standing(False, each, {"a": 2}) for each in pasts] == [
        "older",
        "diverged",
        "newer",
        "diverged",
    ]
    assert standing(True, {"b": 1}, {"a": 2}) == "same"
