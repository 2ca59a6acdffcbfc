"""What a session may ask of the browser, one method to a request."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from highestdie.ui.session import Session

Step = Callable[[Callable[[], None]], None]


class Effects:
    def __init__(self, session: Session, step: Step) -> None:
        self._session = session
        self._step = step
        self._bridge = js.highestDie
        self._tasks: set[asyncio.Future[None]] = set()

    def carry_out(self) -> None:
        wanted, self._session.effects = self._session.effects, []
        for name, *arguments in wanted:
            getattr(self, f"_{name}")(*arguments)

    def later(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something that waits on the browser. iOS cannot block on a promise."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _push(self, link: str, shown: str) -> None:
        js.history.pushState(shown, "", link)

    def _replace(self, link: str, shown: str) -> None:
        self._bridge.replaceAddress(link, shown)

    def _announce(self, text: str) -> None:
        self._bridge.announce(text)

    def _focus(self, element_id: str) -> None:
        self._bridge.bringUp(element_id)

    def _download(self, name: str, text: str) -> None:
        blob = js.Blob.new(to_js([text]))
        link = js.document.createElement("a")
        link.href, link.download = js.URL.createObjectURL(blob), name
        link.click()
        asyncio.get_event_loop().call_later(60, js.URL.revokeObjectURL, link.href)

    def _arrive(self) -> None:
        self._bridge.arrive(self._session.route.part(2))

    def _reveal(self, spoken: str) -> None:
        self._bridge.reveal(spoken)

    def _copy(self, text: str) -> None:
        # Safari only copies when asked during the tap itself, so ask before any waiting.
        clipboard = getattr(js.navigator, "clipboard", None)
        self.later(self._report_copy(clipboard and clipboard.writeText(text), text))

    async def _report_copy(self, writing: Any, text: str) -> None:
        try:
            if writing is not None:
                await writing
                self._step(lambda: setattr(self._session, "toast", "Copied. Paste it anywhere."))
                return
        except JsException:
            pass
        self._step(lambda: setattr(self._session, "uncopied", text))
        js.document.getElementById("uncopied").focus()
        js.document.getElementById("uncopied").select()
