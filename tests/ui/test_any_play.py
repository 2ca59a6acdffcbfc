"""Whatever a player taps or types: the rules hold, the save reads back, and undo goes back."""

import json
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from highestdie.formats.records import UNDO_DEPTH
from highestdie.games import GAMES
from highestdie.games.kids.moves import STATS, TRACKS
from highestdie.ui import app
from highestdie.ui.state import reads
from tests.player import Memory, Player

pytestmark = pytest.mark.slow
TEXTS = st.sampled_from(["0", "2", "3", "100", "700", "-1", "Wild", "Nice"]) | st.text(max_size=80)
# These have rules of their own below, or leave the character.
ELSEWHERE = (
    "frame.",
    "parts.posting.",
    "parts.answering.",
    "parts.deleted.",
    "pages.sheet.",
    "parts.downloads.",
    "games.escapades.harm.bring",
)


class Play(RuleBasedStateMachine):
    game = None

    @initialize(seed=st.integers(0, 999))
    def make(self, seed):
        self.player = Player(seed).make(self.game)
        self.player.now = iter(range(2 * 10**12, 10**14, 10**6))  # Pauses end each run of typing.
        self.past, self.future = [self.player.state], []

    @property
    def record(self):
        return self.player.library.need(self.player.key)

    def step(self, action):
        entries = self.record.entries
        action()
        assert self.record.entries - entries in (0, 1)
        if self.record.entries > entries:
            self.past, self.future = [*self.past, self.player.state], []
            self.check_step(*self.past[-2:])

    @rule(place=st.sampled_from(["sheet", "sheet", "edit"]))
    def visit(self, place):
        self.player.go(f"#/{place}/{self.player.key}")

    @rule(data=st.data())
    def roll(self, data):
        move = data.draw(st.sampled_from(list(GAMES[self.game].moves)))
        self.step(self.player.go(f"#/roll/{self.game}/{move}").roll)

    @rule(picks=st.lists(st.integers(0, 999), min_size=1, max_size=5))
    def tap(self, picks):
        for pick in picks:
            found = self.player.page.select("[data-tap], form [type=submit]")
            found = [
                b
                for b in found
                if not json.loads(b.get("data-tap", '[""]'))[0].startswith(ELSEWHERE)
            ]
            if found and self.player.key in self.player.html:
                self.step(lambda found=found, pick=pick: self.player.tap(found[pick % len(found)]))

    @rule(pick=st.integers(0, 999), text=TEXTS)
    def write(self, pick, text):
        if fields := self.player.page.select(
            "label:has(input, textarea):has([data-typing]) > span"
        ):
            self.step(lambda: self.player.type(fields[pick % len(fields)].text, text))

    @rule()
    def undo(self):
        if len(self.past) > 1 and len(self.future) < UNDO_DEPTH and self.record.undo:
            self.player.go(f"#/sheet/{self.player.key}").tap("Undo")
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        if self.future:
            self.player.go(f"#/sheet/{self.player.key}").tap("Redo")
            self.past.append(self.future.pop())

    @invariant()
    def the_save_reads_back_as_expected(self):
        # Reindenting defeats the reader's cache, so this really parses the save.
        stored = {
            k: json.dumps(json.loads(v), indent=1)
            for k, v in self.player.storage.items()
            if "record:" in k
        }
        assert Player(storage=Memory(stored)).library.need(self.player.key).state == self.past[-1]
        self.check(self.past[-1])

    @invariant()
    def what_is_kept_between_rolls_is_what_would_be_drawn(self):
        session = self.player.session
        kept = app.draw(session).regions["main"]
        with patch.object(reads, "still_hold", return_value=False):
            assert app.draw(session).regions["main"] == kept

    def teardown(self):
        for expected in (
            self.past[-2::-1][: UNDO_DEPTH - 1]
            if hasattr(self, "past") and len(self.past) > 1
            else []
        ):
            self.player.library.undo(self.record)
            assert self.player.state == expected


class KidsPlay(Play):
    game = "kids"

    def check(self, kid):
        assert all(-1 <= kid.stat(name) <= 3 for name in STATS)
        assert all(0 <= kid.hurt(track) <= kid.limit(track) for track in TRACKS)

    def check_step(self, before, after):
        if any(after.hurt(t) > before.hurt(t) and after.full(t) for t in TRACKS):
            assert after.losing_it
        if after.rested_level != before.rested_level:
            assert before.calm


class EscapadesPlay(Play):
    game = "escapades"

    def check(self, hero):
        assert 1 <= len(hero.escapades) <= 3
        assert all(each.die in (8, 10, 12) for each in hero.occupations)

    def check_step(self, before, after):
        assert after.dead >= before.dead
        if before.downtime != "grown" and after.downtime == "grown":
            assert (before.downtime, before.culture_die) == ("open", after.culture_die)
            assert (before.wealth != after.wealth) != (before.occupations != after.occupations)
        lost = {gear.name for gear in before.gear if gear.state == "lost"}
        assert not lost & {gear.name for gear in after.gear if gear.state == "broken"}


TestKids, TestEscapades = KidsPlay.TestCase, EscapadesPlay.TestCase
TestKids.settings = TestEscapades.settings = settings(max_examples=20, stateful_step_count=25)
