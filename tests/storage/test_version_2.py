"""What the release of format 2 stored and sent. These are frozen: never make them again."""

import json
from pathlib import Path

import pytest

from highestdie.core.schema import encode
from highestdie.formats.letters import read_message
from highestdie.formats.links import find_links
from tests.player import Memory, Player
from tests.ui.pages.test_sharing import holds

FROZEN = json.loads((Path(__file__).parent.parent / "fixtures/table-2.json").read_text("utf-8"))


@pytest.mark.parametrize("way", ["storage", "backup"])
def test_a_gms_phone_opens_whole(way):
    gm = Player(1, Memory(FROZEN["storage"] if way == "storage" else {}))
    if way == "backup":
        gm.go("#/open").type("A file", FROZEN["backup"].encode()).tap("Restore")
    gm.go(f"#/table/{FROZEN['table']}")
    assert [each["data-hurt"] for each in gm.page.select("[data-testid=member]")] == ["1,0", "0,0"]
    assert (gm.page.select_one("[data-faces]")["data-faces"], gm.alert) == (FROZEN["faces"], "")


@pytest.mark.parametrize("name", FROZEN["links"])
def test_each_kind_of_link_reads_as_it_did(name):
    link, plain = FROZEN["links"][name]
    assert holds(encode(find_links(link).parcels[link]), plain)


def test_a_sealed_roll_still_matches_its_call():
    assert "match their call" in Player().go(FROZEN["links"]["answer"][0]).text


def test_live_messages_read_as_they_did():
    for text in FROZEN["messages"]:
        plain = json.loads(text)
        assert holds({"format": 1, **encode(read_message(text, "kids"))}, plain)
