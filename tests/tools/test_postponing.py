from dataclasses import FrozenInstanceError, field, fields, replace

import pytest

from highestdie.browser.postponing import postponed_dataclass


@pytest.fixture
def family():
    @postponed_dataclass(frozen=True, kw_only=True)
    class Event:
        who: str = ""
        tags: dict = field(default_factory=dict, hash=False)

    class Spoken(Event):
        pass

    @postponed_dataclass(frozen=True)
    class Noted(Spoken):
        text: str = ""

    return Event, Spoken, Noted


def test_a_class_is_not_made_until_it_is_used(family):
    event, _, noted = family
    assert "__eq__" not in vars(event)
    event()
    assert ("__eq__" in vars(event), "__eq__" in vars(noted)) == (True, False)


@pytest.mark.parametrize("first", range(3))
def test_whichever_class_is_used_first_each_is_a_whole_dataclass(family, first):
    assert family[first](who="Ann").tags == {}
    note = family[2]("Rain", who="Ann")
    assert {note, replace(note)} == {note}
    assert note != replace(note, text="Sun")
    with pytest.raises(FrozenInstanceError):
        note.text = "Sun"


def test_fields_are_listed_before_there_is_an_instance(family):
    assert [each.name for each in fields(family[2])] == ["who", "tags", "text"]
