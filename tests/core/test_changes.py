import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from highestdie.core.changes import apply, difference
from highestdie.core.errors import FormatError

values = st.recursive(
    st.integers() | st.text("ab", max_size=90),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=10,
)


@given(values, values)
def test_changes_apply_both_ways_after_being_stored(one, other):
    before, after = {"state": one}, {"state": other}
    changes = json.loads(json.dumps(difference(before, after)))
    assert apply(before, changes) == after
    assert apply(after, changes, backwards=True) == before


def test_a_small_edit_to_a_long_text_stays_small():
    text = "word " * 2000
    assert len(json.dumps(difference({"t": text + text}, {"t": text + "!" + text}))) < 40


@pytest.mark.parametrize(
    "change", [(["a"], 2, 3), (["b", 1], 0, 1), ([], 1, 2), (1,), (["a"], "", "x", 0)]
)
def test_a_change_that_does_not_fit_is_refused(change):
    with pytest.raises(FormatError, match="no longer fits"):
        apply({"a": 1}, (change,))
