"""The one way through: an intent changes the session, and the session becomes HTML."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from highestdie.core.errors import RefusedError
from highestdie.ui import frame, intents
from highestdie.ui import widgets as w
from highestdie.ui.html import render
from highestdie.ui.screens import Page, heading
from highestdie.ui.session import Session

# The first step of a route, and the module of `pages` that draws it. Each loads on first use.
_PAGES = {"": "home", "tables": "lists", "c": "preview", "open": "opening", "print": "printing"} | {
    name: name
    for name in (
        "roll",
        "rules",
        "new",
        "sheet",
        "edit",
        "journal",
        "characters",
        "storage",
        "share",
        "table",
        "safety",
    )
}
CRASH = "Something went wrong in the app, and that step didn't finish. You can carry on."


class Drawing(NamedTuple):
    title: str
    game: str
    regions: dict[str, str]
    """The HTML inside each part of the page, by element id."""


def act(session: Session, spelled: str, *values: object) -> None:
    """Run an intent. A refusal becomes an alert."""
    attempt(session, lambda: intents.run(session, spelled, *values))


def arrive(session: Session, link: str, shown: str = "") -> None:
    """Follow a link, or Back."""
    attempt(session, lambda: session.arrive(link, shown))


def catch_up(session: Session) -> None:
    """Take in what other tabs have done. Records are read afresh anyway, at every drawing."""
    session.library.aside(recheck=True)
    session.unsettle()
    _rescue(session)


def _rescue(session: Session) -> None:
    for copy in session.library.rescue():
        session.alert = (
            "Another tab changed this while your changes here were still unsaved. Both are "
            f"kept: yours are in “{copy.state.title}”."
        )


def attempt(session: Session, step: Callable[[], None]) -> None:
    """Take one step on a clean slate of messages."""
    session.alert = session.toast = session.uncopied = ""
    _rescue(session)
    try:
        step()
    except RefusedError as refusal:
        session.alert, session.toast = str(refusal), ""


def _module(session: Session) -> ModuleType:
    name = _PAGES.get(session.route.part(0))
    if name is None:
        raise RefusedError("This app has no such screen. The link may have been mistyped.")
    return import_module(f"highestdie.ui.pages.{name}")


def draw(session: Session) -> Drawing:
    """The current screen."""
    try:
        module = _module(session)
        if ("arrive",) in session.effects and hasattr(module, "arrived"):
            module.arrived(session)
        page = module.page(session)
    except RefusedError as refusal:
        return draw_trouble(session, str(refusal))
    return draw_page(session, page)


def draw_trouble(session: Session, message: str) -> Drawing:
    """A screen that can't be shown, with a way onward."""
    body = (
        heading("That didn't open"),
        w.alert(message),
        w.link("Back to the dice", "#/", "dices"),
    )
    return draw_page(session, Page("That didn't open", body))


def draw_page(session: Session, page: Page) -> Drawing:
    regions = {**frame.regions(session, page), "main": page.body}
    title = f"{page.title} · Highest Die" if page.title else "Highest Die"
    return Drawing(title, page.game, {key: render(node) for key, node in regions.items()})
