"""What a session may ask of the browser, one method to a request."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from highestdie.browser.bridge import bridge
from highestdie.language import tr, unmarked
from highestdie.ui.parts.intake import Scanning
from highestdie.ui.state import Session

Step = Callable[[Callable[[], None]], None]


class Effects:
    def __init__(self, session: Session, step: Step, act: Callable[[str, str], None]) -> None:
        self._session = session
        self._step = step
        self._act = act
        self._wake_lock: Any = None
        self._wake_refused = False
        self._tasks: set[asyncio.Future[None]] = set()

    def carry_out(self, *, tapped: bool) -> None:
        wanted, self._session.effects = self._session.effects, []
        for effect in wanted:
            effect(self)
        # Some browsers only grant it to a tap.
        if self._wake_refused and tapped:
            self.keep_awake(True)

    def later(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something that waits on the browser. iOS cannot block on a promise."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def rehearse(self, draw: Callable[[], str]) -> None:
        """Once this screen is painted, lay out some HTML unseen, to make a later tap quicker."""
        bridge.rehearse(create_once_callable(draw))

    def complain(self, message: str) -> None:
        self._step(lambda: setattr(self._session, "alert", message))

    def persist(self) -> None:
        """Ask the browser not to clear our storage when it runs short."""
        if hasattr(getattr(js.navigator, "storage", None), "persist"):
            self.later(self.note_persistence(js.navigator.storage.persist))

    async def note_persistence(self, ask: Callable[[], Any]) -> None:
        with suppress(JsException):
            if await ask():
                self._session.device.add("persistent")

    def keep_awake(self, on: bool) -> None:
        self.later(self._hold_screen(on))

    async def _hold_screen(self, on: bool) -> None:
        """Keep the screen awake, or let it sleep. A low battery may refuse, which is no error."""
        self._wake_refused = on and "awake" in self._session.device
        with suppress(JsException):
            if self._wake_lock is not None:
                await self._wake_lock.release()
            wanted = on and "awake" in self._session.device
            self._wake_lock = await js.navigator.wakeLock.request("screen") if wanted else None
            self._wake_refused = False

    def share(self, title: str, url: str) -> None:
        content = to_js(
            {"title": unmarked(title), "url": url}, dict_converter=js.Object.fromEntries
        )
        self.later(self._report_share(js.navigator.share(content)))

    async def _report_share(self, sharing: Any) -> None:
        try:
            await sharing
        except JsException as error:
            if error.name != "AbortError":
                self.complain(tr("This browser wouldn't share that. Copy the link instead."))

    def scan(self) -> None:
        self.later(self._watch(js.document.getElementById("camera")))

    async def _watch(self, video: Any) -> None:
        report = create_proxy(lambda text: self._act(video.getAttribute("data-typing"), text))
        try:
            await (await bridge.scanner()).watch(video, report)
        except JsException:
            self._session.drop(Scanning)
            self.complain(tr("The camera didn't start. Allow it for this site, or use a photo."))
        finally:
            report.destroy()

    def navigate(self, link: str, showing: str, push: bool) -> None:
        if push:
            js.history.pushState(showing, "", link)
        else:
            bridge.replaceAddress(link, showing)

    def announce(self, text: str) -> None:
        bridge.announce(unmarked(text))

    def print(self) -> None:
        js.print()

    def focus(self, element_id: str, at_top: bool = False) -> None:
        bridge.bringUp(element_id, at_top)

    def download(self, name: str, text: str) -> None:
        bridge.download(name, unmarked(text))

    def share_picture(self, name: str) -> None:
        self.later(self._report_share(bridge.sharePicture(name)))

    def arrive(self, section: str) -> None:
        bridge.arrive(section)

    def reveal(self, spoken: str) -> None:
        bridge.reveal(unmarked(spoken))

    def copy(self, text: str) -> None:
        # Safari only copies when asked during the tap itself, so ask before any waiting.
        clipboard = getattr(js.navigator, "clipboard", None)
        self.later(self._report_copy(clipboard and clipboard.writeText(text), text))

    async def _report_copy(self, writing: Any, text: str) -> None:
        try:
            if writing is not None:
                await writing
                self._step(
                    lambda: setattr(self._session, "toast", tr("Copied. Paste it anywhere."))
                )
                return
        except JsException:
            pass
        self._step(lambda: setattr(self._session, "uncopied", text))
        js.document.getElementById("uncopied").focus()
        js.document.getElementById("uncopied").select()
