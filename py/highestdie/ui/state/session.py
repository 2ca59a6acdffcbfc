"""What one tab knows, and what it wants the browser to do next."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from highestdie.core import Dice
from highestdie.exchange.live.switchboard import Switchboard
from highestdie.language import unmarked
from highestdie.storage.library import Library
from highestdie.storage.store import Store
from highestdie.ui.state.reads import noted, unrepeatable
from highestdie.ui.state.route import Route

_T = TypeVar("_T")
MOST_DRAFT = 25_000
"""A field keeps a little more than the longest text that can be stored. So does fields.js."""
Feature = Literal["share", "camera", "awake", "persistent", "safari"]


class Browser(Protocol):
    """What a session may ask for, once its screen is drawn."""

    def navigate(self, link: str, showing: str, push: bool) -> None: ...
    def arrive(self, section: str) -> None: ...
    def focus(self, element_id: str, at_top: bool = False) -> None: ...
    def announce(self, text: str) -> None: ...
    def reveal(self, spoken: str) -> None: ...
    def copy(self, text: str) -> None: ...
    def share(self, title: str, url: str) -> None: ...
    def download(self, name: str, text: str) -> None: ...
    def share_picture(self, name: str) -> None: ...
    def print(self) -> None: ...
    def scan(self) -> None: ...
    def persist(self) -> None: ...
    def keep_awake(self, on: bool) -> None: ...
    def rehearse(self, draw: Callable[[], str]) -> None: ...


class Showing(NamedTuple):
    """The journal entry that a screen shows as its result. The tab's history keeps it as text."""

    record: str
    n: int
    where: str = ""

    def __str__(self) -> str:
        return " ".join(map(str, self))

    @classmethod
    def parse(cls, text: str) -> "Showing | None":
        found = re.fullmatch(r"(\S+) (\d+) (\S*)", text)
        return cls(found[1], int(found[2]), found[3]) if found else None


_LASTING: set[type] = set()


def lasting(kind: type[_T]) -> type[_T]:
    """A screen that holds one of these has it again when the player comes back, until a reload."""
    _LASTING.add(kind)
    return kind


@dataclass
class Visit:
    """One stay on a screen. What it holds is gone when the player leaves, unless `lasting`."""

    route: Route
    showing: Showing | None = None
    held: dict[type, Any] = field(default_factory=dict)
    begun: bool = False


class Session:
    def __init__(self, store: Store, dice: Dice, clock: Callable[[], int], address: str) -> None:
        self.dice = dice
        self.clock = noted(clock)
        self.address = address
        """The app's URL, without a fragment."""
        self.public_address = ""
        """Where take-home links point, when the app is served somewhere that won't last."""
        self.utc_offset: Callable[[int], int] = lambda _moment: 0
        """Minutes to add to UTC, at a given moment, to get the player's own time."""
        self.worded_time: Callable[[int, str], str] | None = None
        """A moment as the browser's locale writes it, in one of the styles of `times`."""
        self.device: set[Feature] = set()
        self.relays: tuple[str, ...] = ()
        """The ones that this site's live tables use, unless a GM sets others."""
        self.switchboard: Switchboard | None = None
        """Made when this tab first has a live table."""
        self.visit = Visit(Route((), {}))
        self.trail: tuple[Visit, ...] = ()
        """The last few visits, the latest first."""
        self._left_behind: dict[tuple[str, ...], dict[type, Any]] = {}
        self.alert = self.toast = ""
        self.uncopied = ""
        """Text to show selected, because the clipboard would not take it."""
        self.effects: list[Callable[[Browser], None]] = []
        self._library = Library(store, dice, clock)

    @property
    def library(self) -> Library:
        unrepeatable()
        return self._library

    @property
    @noted
    def route(self) -> Route:
        return self.visit.route

    @property
    def is_live(self) -> bool:
        """Until it is, the transport is not loaded and no other origin is contacted."""
        return bool(self.setting("live")) or self.route.part(0) == "screen"

    def held(self, kind: type[_T]) -> _T | None:
        """What this visit holds of a type. Each screen has types of its own."""
        found: _T | None = self._held(kind)
        return found

    @noted
    def _held(self, kind: type) -> Any:
        return self.visit.held.get(kind)

    def hold(self, value: object) -> None:
        self.visit.held[type(value)] = value

    def drop(self, kind: type) -> None:
        self.visit.held.pop(kind, None)

    @noted
    def setting(self, name: str) -> str:
        return self._library.store.get(f"setting:{name}") or ""

    def set_setting(self, name: str, text: str) -> None:
        self._library.store.keep(f"setting:{name}", text)

    @noted
    def draft(self, name: str) -> str:
        """Half-typed text that belongs to no record yet."""
        return self._library.store.get(f"draft:{name}") or ""

    def set_draft(self, name: str, text: str) -> None:
        self._library.store.keep(f"draft:{name}", text)

    def ask(self, effect: Callable[[Browser], None]) -> None:
        self.effects.append(effect)

    def focus(self, element_id: str, at_top: bool = False) -> None:
        self.ask(lambda browser: browser.focus(element_id, at_top))

    def copy(self, text: str) -> None:
        self.ask(lambda browser: browser.copy(unmarked(text)))

    def persist(self) -> None:
        """There is now something on this phone worth keeping."""
        self.set_setting("kept", "1")
        self.ask(lambda browser: browser.persist())

    def announce(self, text: str) -> None:
        self.ask(lambda browser: browser.announce(text))

    def go(self, link: str, *, replace: bool = False) -> None:
        """Move to another screen."""
        self.ask(lambda browser: browser.navigate(link, "", not replace))
        self.arrive(link)

    def arrive(self, link: str, showing: Showing | None = None, *, scroll: bool = True) -> None:
        """Note that the screen has changed."""
        self.trail = (self.visit, *self.trail[:3])
        left, route = self.visit, Route.parse(link)
        self._left_behind[left.route.path[:2]] = {k: left.held[k] for k in _LASTING & {*left.held}}
        self.visit = Visit(route, showing, self._left_behind.pop(route.path[:2], {}))
        if scroll:
            self.ask(lambda browser: browser.arrive(route.part(2)))

    def adjust(self, changes: dict[str, str | None]) -> None:
        """Change the next roll. The last result stays, so that nothing moves under the finger."""
        showing = self.visit.showing
        self.choose(changes, showing if showing and not showing.where else None)

    def choose(
        self, changes: dict[str, str | None], showing: Showing | None = None, *, push: bool = False
    ) -> None:
        """Change choices on this screen. They live in the URL, so a reload keeps them.

        One that opens an editor is pushed, so that Back closes it and goes no further.
        """
        self.visit.route, self.visit.showing = self.route.with_params(changes), showing
        link = str(self.route)
        self.ask(lambda browser: browser.navigate(link, str(showing or ""), push))
