"""The page: a few delegated listeners turn events into intents, and drawings into patches."""

import asyncio
import json
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from highestdie import language
from highestdie.browser import extras
from highestdie.browser.bridge import bridge
from highestdie.browser.effects import Effects
from highestdie.browser.relays import Relays
from highestdie.browser.storage import LocalStorage
from highestdie.formats import qr
from highestdie.language import tr, unmarked
from highestdie.storage.store import PREFIX
from highestdie.ui import app, early, returning
from highestdie.ui.kit.html import forget_drawn
from highestdie.ui.state import Session
from highestdie.ui.state.session import Feature, Showing

_REDRAWS = {" data-soon": 0.01, " data-ticks": 30}
"""How many seconds after a drawing that holds one of these marks the next is due."""
_THE_PAGES_OWN = (f"{PREFIX}drawn", f"{PREFIX}queued")
_QUIET = 0.6
"""How many seconds must pass with no drawing before the sheet is drawn ahead."""


def _draw_code(text: str) -> qr.Code:
    return qr.Code(bridge.drawCode(text, qr.MASK, qr.QUIET).to_bytes())


def _storable(typed: str) -> str:
    """A keyboard can leave half an emoji behind, which nothing could store."""
    text = typed.encode("utf-16-le", "surrogatepass")
    return text.decode("utf-16-le", "replace").replace("\0", "")


class Tab:
    """Connects one session to the document."""

    def __init__(self, session: Session, storage: LocalStorage | None) -> None:
        self._session = session
        self._storage = storage
        self._drawn: dict[str, str] = {}
        self._redraw: asyncio.TimerHandle | None = None
        self._settling: asyncio.TimerHandle | None = None
        self._ahead: asyncio.TimerHandle | None = None
        self._kept_from: str | None = None
        self._tapped = False
        """True during the step that answers a tap."""
        self._effects = Effects(session, self.step, self._act)
        redraw = partial(self.step, lambda: None)
        self._relays = Relays(session, self._effects, redraw, self._look_again)

    def start(self) -> None:
        qr.draw_code = _draw_code
        self._learn_device()
        bridge.onTap(create_proxy(self._act))
        self._listen(js.document, "submit", self._on_submit)
        bridge.onTyping(create_proxy(self._on_input), create_proxy(self._too_many_accents))
        self._listen(js.window, "hashchange", self._on_navigation)
        self._listen(js.window, "storage", self._on_storage)
        # A phone may freeze a hidden tab, which then misses storage events.
        self._listen(js.document, "visibilitychange", self._on_visibility)
        self._listen(js.window, "pagehide", lambda _event: self._leave())
        handed = json.loads(bridge.handOver())
        self.step(partial(self._take_over, handed))
        for spelled, *typed in handed["steps"]:
            self._act(spelled, *map(_storable, typed))
        self._effects.keep_awake(bool(self._session.setting("awake")))
        if bridge.laterWords:
            self._effects.later(self._take_in_stories())

    async def _take_in_stories(self) -> None:
        """With no signal they stay in English until the next start."""
        with suppress(JsException):
            language.use(json.loads(await bridge.laterWords()))
            self._kept_from = None
            self.step(forget_drawn)

    def _too_many_accents(self) -> None:
        self._effects.complain(tr("That has over 200 accents on one letter, so it was left out."))

    def _take_over(self, handed: dict[str, Any]) -> None:
        """Carry on from wherever the first screen's script had got to."""
        session = self._session
        showing = early.take_over(session, handed["unstored"], self._showing())
        # A settled screen is already there, and perhaps scrolled.
        app.arrive(session, js.location.hash, showing, not handed["settled"])
        if showing:
            bridge.replaceAddress(js.location.hash or "#/", str(showing))

    @staticmethod
    def _showing() -> Showing | None:
        return Showing.parse(str(js.history.state))

    def _look_again(self) -> None:
        if self._storage:
            self._storage.look_again()

    def step(self, change: Callable[[], None]) -> None:
        """Make a change and draw what follows. No error leaves the app unusable."""
        session, visit, fetching = self._session, self._session.visit, False
        self._look_again()
        try:
            change()
            if self._tapped:
                self._relays.hurry()
        except Exception as error:
            if part := extras.lacking(error):
                self._effects.later(self._again_with(part, change))
                if session.visit is visit:
                    return
                fetching = True
            else:
                js.console.error(traceback.format_exc())
                session.alert = app.CRASH
        try:
            drawing = app.draw(session)
        except Exception as error:
            if part := extras.lacking(error):
                if not fetching:
                    self._effects.later(self._again_with(part, lambda: None))
                drawing = app.draw_waiting(session)
            else:
                js.console.error(traceback.format_exc())
                drawing = app.draw_trouble(session, app.CRASH)
        for region, html in drawing.regions.items():
            # A toast leaves by itself, so a drawing that no tap asked for lets it be.
            lingering = (
                region == "messages"
                and not html
                and not self._tapped
                and session.visit is visit
                and 'class="toast"' in self._drawn.get(region, "")
            )
            if lingering and 'class="message' not in self._drawn[region]:
                drawing.regions[region] = self._drawn[region]
            elif html != self._drawn.get(region):
                bridge.patch(region, to_js(html.encode(errors="replace")))
        self._drawn = drawing.regions
        bridge.dress(drawing.title, drawing.game)
        if session.toast:
            bridge.announce(unmarked(session.toast))
            session.toast = ""
        self._effects.carry_out(tapped=self._tapped)
        self._relays.follow()
        main = drawing.regions["main"]
        self._draw_again(next((wait for mark, wait in _REDRAWS.items() if mark in main), 0))
        self._draw_ahead_soon(_QUIET if self._kept_from else 0)

    def _draw_ahead_soon(self, seconds: float) -> None:
        if self._ahead:
            self._ahead.cancel()
        self._ahead = asyncio.get_event_loop().call_later(seconds, self._draw_ahead)

    def _draw_ahead(self) -> None:
        """Keep the player's own sheet for their return, if it has changed."""
        session = self._session
        self._look_again()
        own = returning.own_sheet(session)
        stored = session.library.store.get(f"record:{own}") if own else ""
        # A live table's strip takes room above it.
        drawn_from = stored and f"{session.is_live} {stored}"
        if drawn_from != self._kept_from and not session.library.store.full:
            self._kept_from = drawn_from
            bridge.keepDrawn(own and json.dumps(returning.drawn_ahead(session, own)))

    def _leave(self) -> None:
        """A sheet also shows drafts and a waiting call, which its record doesn't hold."""
        self._kept_from = None
        self._draw_ahead()

    async def _again_with(self, part: str, change: Callable[[], None]) -> None:
        try:
            await extras.load(part)
        except JsException:
            self._effects.complain(
                tr(
                    "That needs a part of the app that hasn't arrived. Check your signal, "
                    "then try again."
                )
            )
        else:
            self.step(change)

    def _draw_again(self, seconds: float) -> None:
        """For a search that is still going, and for what tells the time."""
        if self._redraw:
            self._redraw.cancel()
        self._redraw = (
            asyncio.get_event_loop().call_later(seconds, self.step, lambda: None)
            if seconds
            else None
        )

    def _learn_device(self) -> None:
        navigator = js.navigator
        offers: dict[Feature, bool] = {
            "share": hasattr(navigator, "share"),
            "awake": hasattr(navigator, "wakeLock"),
            "camera": hasattr(navigator, "mediaDevices"),
            # Only iOS has this, and it is true in a Home Screen app.
            "safari": getattr(navigator, "standalone", None) is False,
        }
        self._session.device |= {name for name, offered in offers.items() if offered}
        if hasattr(getattr(navigator, "storage", None), "persisted"):
            self._effects.later(self._effects.note_persistence(navigator.storage.persisted))

    @staticmethod
    def _listen(target: Any, name: str, listener: Callable[[Any], None]) -> None:
        target.addEventListener(name, create_proxy(listener))

    def _act(self, spelled: str, *values: object) -> None:
        self._tapped = True
        self.step(lambda: app.act(self._session, spelled, *values))
        self._tapped = False

    def _on_submit(self, event: Any) -> None:
        event.preventDefault()
        self._act(event.target.getAttribute("data-submit"))

    def _on_input(self, spelled: str, value: str, chooser: Any) -> None:
        if chooser:
            self._effects.later(self._on_file(spelled, chooser))
        else:
            self._act(spelled, _storable(value))

    async def _on_file(self, spelled: str, field: Any) -> None:
        if not field.files.length:
            return
        file = field.files.item(0)
        try:
            if not (field.hasAttribute("data-photos") and file.type.startswith("image/")):
                start = file.slice(0, int(field.getAttribute("data-most")) + 1)
                self._act(spelled, (await start.arrayBuffer()).to_bytes())
            elif text := await (await bridge.scanner()).readPhoto(file):
                self._act(spelled, text)
            else:
                self._effects.complain(
                    tr("No QR code was found in that photo. Try closer and sharper.")
                )
        except JsException:
            self._effects.complain(tr("That file couldn't be opened."))
        # Otherwise choosing the same file again would go unnoticed.
        field.value = ""

    def _on_navigation(self, _event: Any) -> None:
        session = self._session
        self.step(lambda: app.arrive(session, js.location.hash, self._showing()))

    def _on_storage(self, event: Any) -> None:
        key = event.key
        ours = not isinstance(key, str) or (key.startswith(PREFIX) and key not in _THE_PAGES_OWN)
        if ours and not js.document.hidden:
            self.step(lambda: app.catch_up(self._session))
        if ours:
            # Once the writes have settled, and at a different moment in each tab.
            if self._settling:
                self._settling.cancel()
            wait, check = (
                0.1 + self._session.dice.roll(300) / 1000,
                partial(app.reassert, self._session),
            )
            self._settling = asyncio.get_event_loop().call_later(wait, self.step, check)

    def _on_visibility(self, _event: Any) -> None:
        if js.document.hidden:
            self._leave()
        else:
            self.step(lambda: app.catch_up(self._session))
            # Browsers let go of the screen whenever the tab is hidden.
            self._effects.keep_awake(bool(self._session.setting("awake")))
