import hashlib
import json
import zlib
from dataclasses import replace
from pathlib import Path
from string import ascii_letters, digits
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from highestdie.api import read_characters
from highestdie.core.errors import FormatError, NewerVersionError
from highestdie.core.events import Event
from highestdie.core.lineage import Lineage
from highestdie.core.schema import encode
from highestdie.formats import packing, qr
from highestdie.formats.envelopes import Envelope, Sheet
from highestdie.formats.links import find_links, frame, read_payload, write_link
from highestdie.formats.records import Kind
from highestdie.formats.stamps import each_lineage, shrink
from highestdie.games import GAMES
from tests.player import LoadedDice
from tests.ui.pages.test_sharing import holds

FIXTURES = Path(__file__).parent.parent / "fixtures"
SITE = "https://a-rather-long-account-name.github.io/highest-die/"
TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=120)


PLAYED = Lineage("2wxyz", {"2wxyz": 40, "3abcd": 7}, floor={"2wxyz": 3}).wrote(["posts", "name"])


def envelope(game="kids", seed=0, **fields):
    state = replace(GAMES[game].generate(LoadedDice(seed)), **{"notes": "", **fields})
    return Envelope(
        Kind.CHARACTER, game, sheets=(Sheet("1abcdefghi", state, PLAYED.for_reader({})),)
    )


LINK = write_link(envelope())


@given(st.sampled_from(list(GAMES)), st.integers(0, 999), TEXT, TEXT)
def test_any_character_comes_through_unchanged(game, seed, name, notes):
    sent = envelope(
        game, seed, name=name, notes=notes, unknown={"later": [1.5, None, -3, {"a": True}]}
    )
    payload = write_link(sent).removeprefix("#/c/")
    assert payload.isascii() and payload.isalnum()
    assert read_payload(payload) == sent


@pytest.mark.parametrize("game", GAMES)
def test_a_generated_character_is_short_enough_to_scan(game):
    rules = tuple(switch.id for switch in GAMES[game].switches)
    longest = max((write_link(envelope(game, seed, rules=rules)) for seed in range(500)), key=len)
    assert len(longest) <= 300
    assert qr.draw_code(SITE + longest).version <= 15


@pytest.mark.parametrize("game", GAMES)
def test_a_thousand_characters_of_prose_fit_a_discord_message(game):
    prose = " ".join(text for each in GAMES[game].reference(()) for text in each.paragraphs)[:1000]
    assert len(SITE + write_link(envelope(game, notes=prose))) <= 2000


@pytest.mark.parametrize("game", GAMES)
def test_every_truncation_and_single_character_change_is_refused(game):
    payload = write_link(envelope(game)).removeprefix("#/c/")
    spoilt = [payload[:end] for end in range(len(payload))]
    for at in range(len(payload)):
        spoilt.append(payload[:at] + payload[at + 1 :])
        spoilt += [
            payload[:at] + other + payload[at + 1 :] for other in digits + ascii_letters + "-é"
        ]
    for each in set(spoilt) - {payload}:
        found = find_links(f"#/c/{each}")
        assert not found.envelopes
        assert "cut off or altered" in str(found.problems[0])


@pytest.mark.parametrize(
    "pasted",
    [
        f"Here she is ({SITE}{LINK}). Be nice!",
        f"{SITE}{LINK} is my kid",
        f"[url={SITE}{LINK}]{SITE}{LINK[:30]}...[/url]",
        f'<a href="http://other.example/x/index.html{LINK}">Pip</a>',
        f"> {SITE}{LINK[:50]}\r\n> {LINK[50:90]} {LINK[90:]}\r\nthanks",
        f"{LINK[:40]}<wbr>{LINK[40:80]}\u200b{LINK[80:]}",
        f"https://redirect.example/?to={quote(SITE + LINK, safe='')}&x=1",
        f"{LINK[:2]}\n{LINK[2:60]}%20{LINK[60:]}",
    ],
)
def test_a_link_is_found_in_whatever_was_pasted(pasted):
    assert find_links(pasted) == ({LINK: envelope()}, [])


def named(packed):
    return packing.unpack(packed)[1] + b"\0" + packed


def framed(game="kids", **fields):
    plain = each_lineage(encode(envelope()), shrink)
    return frame(
        named(packing.pack(plain | {"game": game, "sheets": [plain["sheets"][0] | fields]}))
    )


def test_a_link_from_a_fork_with_other_phrases_is_refused_not_misread(monkeypatch):
    def using(last):
        book = (*ours, last)
        monkeypatch.setattr(packing, "phrases", lambda: book)
        monkeypatch.setattr(packing, "_phrase_numbers", lambda: {t: n for n, t in enumerate(book)})

    ours = packing.phrases()
    using("A conker")
    link, old = (
        write_link(envelope(pockets=("A conker",))),
        packing.pack(encode(envelope(name="A conker"))),
    )
    using("A live grenade")
    for payload in (link.removeprefix("#/c/"), frame(b"\0" + old, version=1)):
        with pytest.raises(NewerVersionError, match="phrase book"):
            read_payload(payload)
    assert read_payload(LINK.removeprefix("#/c/")) == envelope()


def test_the_api_says_when_any_of_several_links_is_newer():
    with pytest.raises(NewerVersionError):
        read_characters(f"{LINK} {LINK[:-3]}abc #/c/{frame(b'x', version=9)}")


@pytest.mark.parametrize(
    "payload", [frame(b"anything", version=4), framed(game="chess"), frame(b"abc\0\xfb\xff\x7f")]
)
def test_a_newer_link_says_to_update(payload):
    with pytest.raises(NewerVersionError, match="update"):
        read_payload(payload)


@pytest.mark.parametrize(
    ("payload", "cause"),
    [
        ("a" * 32_001, "32,000"),
        (frame(b"abc\1" + zlib.compress(bytes(10**7), wbits=-15)), "unpacks to more"),
        (
            frame(
                b"abc\1"
                + zlib.compress(packing.pack([max(packing.phrases(), key=len)] * 9999), wbits=-15)
            ),
            "unpacks to more",
        ),
        (frame(b"abc\0" + b"\x0c" * 5000), "nested"),
        (framed(character={"forceful": 9}), "Forceful must be"),
        (framed(character={"physical": 5}), "above its limit"),
        (framed(character={"name": ["x"]}), "Name should be text"),
        (framed(id="kids"), "Id is not"),
        (framed(lineage=[["a", 1], [3]]), "garbled"),
    ],
    ids=range(9),
)
def test_limits_and_values_are_checked(payload, cause):
    with pytest.raises(ValueError, match=cause):
        read_payload(payload)


def test_what_would_not_open_is_never_written():
    noise = tuple(hashlib.shake_128(bytes([n])).hexdigest(900) for n in range(100))
    with pytest.raises(FormatError, match="too large"):
        write_link(envelope(pockets=noise))


def test_version_1_links_open_as_they_were_written():
    frozen = json.loads((FIXTURES / "links-1.json").read_text("utf-8"))
    for link, expected in frozen["links"].items():
        state = encode(find_links(link).envelopes[link].character)
        assert holds(state, expected)
    book = "\n".join(packing.phrases()[: frozen["phrases"]])
    assert hashlib.sha256(book.encode()).hexdigest() == frozen["phrases_sha256"]


def test_a_stamp_from_the_future_is_refused():
    with pytest.raises(FormatError, match="history is garbled"):
        read_payload(framed(lineage=[["3ti1q", 1, 0], [-(1 << 20)]]))


def test_an_events_own_field_is_never_taken_for_a_sheets_lineage():
    sent = replace(envelope(), events=(Event(unknown={"type": "Newer", "lineage": [1]}),))
    assert read_payload(write_link(sent).removeprefix("#/c/")) == sent
