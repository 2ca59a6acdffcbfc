"""The one way through: an intent changes the session, and the session becomes HTML."""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from highestdie.core import RefusedError
from highestdie.language import in_its_own_direction, tr, unmarked, with_english_marked
from highestdie.ui import frame
from highestdie.ui.kit import w
from highestdie.ui.kit.html import render
from highestdie.ui.parts.screens import Page, heading
from highestdie.ui.state import Session, href, intents
from highestdie.ui.state.session import Showing

# The first step of a route, and the module of `pages` that draws it. Each loads on first use.
_PAGES = {"": "home", "tables": "lists", "c": "open.preview", "print": "printing"}
_PAGES |= {name: name for name in ("live", "screen", "known")}
_PAGES |= {name: name for name in ("roll", "rules", "new", "sheet", "edit", "journal", "share")}
_PAGES |= {
    name: name for name in ("characters", "storage", "table", "safety", "open", "alone", "keepsake")
}
_RESUMED = ("", "sheet", "table", "live", "characters")
"""Where someone who comes back with no link lands. static/js/early.js takes them there."""
CRASH = tr("Something went wrong in the app, and that step didn't finish. You can carry on.")


class Drawing(NamedTuple):
    title: str
    game: str
    regions: dict[str, str]
    """The HTML inside each part of the page, by element id."""


def act(session: Session, spelled: str, *values: object) -> None:
    """Run an intent. A refusal becomes an alert."""
    visit = session.visit
    attempt(session, lambda: intents.run(session, spelled, *values))
    # A screen's `tapped` gets ready for the next tap. Typing comes too quickly for that.
    with suppress(RefusedError):
        if session.visit is visit and not values and hasattr(module := _module(session), "tapped"):
            module.tapped(session)


def arrive(
    session: Session, link: str, showing: Showing | None = None, scroll: bool = True
) -> None:
    """Follow a link, or Back."""
    attempt(session, lambda: session.arrive(link, showing, scroll=scroll))


def catch_up(session: Session) -> None:
    """Take in what other tabs have done. Records are read afresh anyway, at every drawing."""
    session.library.aside(recheck=True)
    _rescue(session)


def reassert(session: Session) -> None:
    """Make again any step of ours that another tab wrote over at the same moment."""
    with suppress(RefusedError):
        session.library.reassert()


def _rescue(session: Session) -> None:
    for copy in session.library.rescue():
        session.alert = tr(
            "Another tab changed this while your changes here were still unsaved. "
            "Both are kept: yours are in “{name}”.",
            name=copy.state.title,
        )


def attempt(session: Session, step: Callable[[], None]) -> None:
    """Take one step on a clean slate of messages."""
    session.alert = session.toast = session.uncopied = ""
    _rescue(session)
    try:
        step()
    except RefusedError as refusal:
        session.alert, session.toast = str(refusal), ""
    _prepare(session)


def _prepare(session: Session) -> None:
    """A screen's `arrived` does whatever storing it needs, so that drawing changes nothing."""
    visit = session.visit
    # Drawing meets the same refusal, and shows it.
    with suppress(RefusedError):
        if not visit.begun and hasattr(module := _module(session), "arrived"):
            module.arrived(session)
    if session.visit is not visit:
        _prepare(session)
    place = session.route.part(0)
    if not session.visit.begun and place in _RESUMED and session.setting("kept"):
        session.set_setting("resume", href(*session.route.path[:2]) if place else "")
    session.visit.begun = True


def _module(session: Session) -> ModuleType:
    name = _PAGES.get(session.route.part(0))
    if name is None:
        raise RefusedError(tr("This app has no such screen. The link may have been mistyped."))
    return import_module(f"highestdie.ui.pages.{name}")


def draw(session: Session) -> Drawing:
    """The current screen."""
    try:
        page = _module(session).page(session)
    except RefusedError as refusal:
        return draw_trouble(session, str(refusal))
    return draw_page(session, page)


def draw_trouble(session: Session, message: str) -> Drawing:
    """A screen that can't be shown, with a way onward."""
    body = (
        heading(tr("That didn't open")),
        w.alert(message),
        w.link(tr("Back to the dice"), "#/", "dices"),
    )
    return draw_page(session, Page(tr("That didn't open"), body))


def draw_waiting(session: Session) -> Drawing:
    """For a screen that is being fetched, so that nothing of the last one can be tapped."""
    return draw_page(session, Page(tr("One moment"), heading(tr("One moment"))))


def draw_page(session: Session, page: Page) -> Drawing:
    regions = {**frame.regions(session, page), "main": page.body}
    title = f"{page.title} · Highest Die" if page.title else "Highest Die"
    drawn = {
        key: in_its_own_direction(with_english_marked(render(node)))
        for key, node in regions.items()
    }
    return Drawing(unmarked(title), page.game, drawn)
