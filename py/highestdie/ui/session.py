"""What one tab knows, and what it wants the browser to do next."""

from collections.abc import Callable
from dataclasses import dataclass, field

from highestdie.core.dice import Dice
from highestdie.core.rolls import Result
from highestdie.ui.route import Route


@dataclass
class Session:
    dice: Dice
    clock: Callable[[], int]
    address: str
    """The app's URL, without a fragment."""
    route: Route = field(default_factory=lambda: Route((), {}))
    alert: str = ""
    toast: str = ""
    uncopied: str = ""
    """Text to show selected, because the clipboard would not take it."""
    effects: list[tuple[str, ...]] = field(default_factory=list)
    drafts: dict[str, str] = field(default_factory=dict)
    shown: tuple[str, Result, bool] | None = None

    def draft(self, name: str) -> str:
        return self.drafts.get(name, "")

    def set_draft(self, name: str, text: str) -> None:
        self.drafts[name] = text

    def ask(self, effect: str, *arguments: str) -> None:
        """Ask the browser for something once the screen is drawn."""
        self.effects.append((effect, *arguments))

    def go(self, link: str, *, replace: bool = False) -> None:
        """Move to another screen."""
        self.arrive(link)
        self.ask("replace" if replace else "push", link)

    def arrive(self, link: str) -> None:
        """Note that the screen has changed."""
        self.route = Route.parse(link)
        self.shown = None
        self.ask("arrive")

    def choose(self, changes: dict[str, str | None]) -> None:
        """Change choices on this screen. They live in the URL, so a reload keeps them."""
        self.route = self.route.with_params(changes)
        self.shown = None
        self.ask("replace", str(self.route))
