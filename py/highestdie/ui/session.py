"""What one tab knows, and what it wants the browser to do next."""

from collections.abc import Callable
from typing import TypeVar, cast

from highestdie.core.dice import Dice
from highestdie.core.state import Character
from highestdie.formats.library import Library
from highestdie.formats.store import Store
from highestdie.ui.route import Route

_T = TypeVar("_T")


class Session:
    def __init__(self, store: Store, dice: Dice, clock: Callable[[], int], address: str) -> None:
        self.store = store
        self.dice = dice
        self.clock = clock
        self.address = address
        """The app's URL, without a fragment."""
        self.public_address = ""
        """Where take-home links point, when the app is served somewhere that won't last."""
        self.library = Library(store, dice, clock)
        self.route = Route((), {})
        self.shown = ""
        """Which journal entry this screen shows as its result. The tab's history keeps it."""
        self.alert = ""
        self.toast = ""
        self.uncopied = ""
        """Text to show selected, because the clipboard would not take it."""
        self.utc_offset: Callable[[int], int] = lambda _moment: 0
        """Minutes to add to UTC, at a given moment, to get the player's own time."""
        self.exported: dict[str, int] = {}
        """For each journal, the entry up to which this tab has just exported it."""
        self.inbox: object = None
        """What has been read from a file or a paste, and waits on this screen to be accepted."""
        self.offered: Character | None = None
        """The character that an invitation is offering."""
        self.agreed = ""
        """The stakes that the player has consented to for their next roll."""
        self.device: set[str] = set()
        """What this browser offers or is: share, camera, awake, persistent, safari."""
        self.scanning = False
        self.effects: list[tuple[str, ...]] = []
        self._steady: tuple[object, object] | None = None

    def steady(self, state: object, draw: Callable[[], _T]) -> _T:
        """What a screen draws around its result, kept for as long as only the journal changes.

        `draw` may read `state`, the route, consent, settings and drafts.
        """
        reads = (state, self.route, self.agreed)
        if self._steady is None or self._steady[0] != reads:
            self._steady = reads, draw()
        return cast("_T", self._steady[1])

    def unsettle(self) -> None:
        """Note that something which a steady drawing reads may have changed."""
        self._steady = None

    def setting(self, name: str) -> str:
        return self.store.get(f"setting:{name}") or ""

    def set_setting(self, name: str, text: str) -> None:
        self._keep(f"setting:{name}", text)

    def draft(self, name: str) -> str:
        """Half-typed text that belongs to no record yet."""
        return self.store.get(f"draft:{name}") or ""

    def set_draft(self, name: str, text: str) -> None:
        self._keep(f"draft:{name}", text)

    def _keep(self, key: str, text: str) -> None:
        if (self.store.get(key) or "") != text:
            self.store.write(key, {key: text or None})
            self.unsettle()

    def ask(self, effect: str, *arguments: str) -> None:
        """Ask the browser for something once the screen is drawn."""
        self.effects.append((effect, *arguments))

    def go(self, link: str, *, replace: bool = False) -> None:
        """Move to another screen."""
        self.ask("replace" if replace else "push", link, "")
        self.arrive(link)

    def arrive(self, link: str, shown: str = "") -> None:
        """Note that the screen has changed."""
        self.route, self.shown = Route.parse(link), shown
        self.inbox, self.offered, self.agreed, self.scanning = None, None, "", False
        self.unsettle()
        self.ask("arrive")

    def choose(self, changes: dict[str, str | None], shown: str = "") -> None:
        """Change choices on this screen. They live in the URL, so a reload keeps them."""
        self.route, self.shown = self.route.with_params(changes), shown
        self.ask("replace", str(self.route), shown)
