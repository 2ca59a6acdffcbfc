"""What surrounds every screen: the top bar, the bottom bar, messages and standing warnings."""

from collections.abc import Iterator
from contextlib import suppress

import htpy as h

from highestdie.core.errors import RefusedError
from highestdie.core.journal import Entry
from highestdie.formats.records import Record
from highestdie.ui import saving, seats
from highestdie.ui import widgets as w
from highestdie.ui.games import SCREENS
from highestdie.ui.html import cached
from highestdie.ui.icons import Icon, icon
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.screens import Page
from highestdie.ui.session import Session


def regions(session: Session, page: Page) -> dict[str, h.Node]:
    return {
        "tools": (_shortcut(page), _tools(page.subject), _safety(page)),
        "messages": _messages(session),
        "warnings": list(_warnings(session)),
        "places": _places(page.place, page.game, _last_sheet(session)),
    }


def _last_sheet(session: Session) -> str:
    if key := session.setting("sheet"):
        with suppress(RefusedError):
            if not seats.find(session, key).record.deleted:
                return href("sheet", key)
    return href("new")


def _told(entry: Entry) -> str:
    return entry.result.title if entry.result else entry.text[:80]


@intent
def undo(session: Session, key: str) -> None:
    session.toast = f"Undone: {_told(session.library.undo(seats.find(session, key).record))}"


@intent
def redo(session: Session, key: str) -> None:
    session.toast = f"Redone: {_told(session.library.redo(seats.find(session, key).record))}"


def _shortcut(page: Page) -> h.Node:
    screens = SCREENS.get(page.game)
    # The GM never rolls.
    if not screens or not (move := screens.shortcut) or _at_gm_seat(page):
        return None
    to = href("roll", page.game, move, **{"as": page.seat})
    return w.link(screens.game.moves[move].name, to, screens.icons[move], "bare")


def _at_gm_seat(page: Page) -> bool:
    return page.subject is not None and page.subject.kind == "table" and "." not in page.seat


def _safety(page: Page) -> h.Node:
    key = page.seat or (page.subject.id if page.subject and page.subject.entries else "")
    return w.link("Safety", href("safety", **{"as": key}), "hand", "bare")


def _tools(record: Record | None) -> h.Node:
    if record is None:
        return None
    off = {"disabled": "disabled"}
    return (
        w.link("Journal", href("journal", record.id), "scroll-text", "bare"),
        w.button("Undo", tap(undo, record.id) if record.undo else off, "undo-2", "bare"),
        w.button("Redo", tap(redo, record.id) if record.redo else off, "redo-2", "bare"),
    )


@intent
def dismiss(session: Session) -> None:
    """Every intent clears the messages, so there is nothing more to do."""


def _messages(session: Session) -> h.Node:
    close = w.button("Close", tap(dismiss), "x", "bare")
    # A toast's id changes with each step, so that it shows again even with the same words.
    toast = h.p(".toast", id=f"toast-{session.clock()}", dir="auto") if session.toast else None
    return (
        session.alert and h.div(".message")[w.alert(session.alert), close],
        None if toast is None else toast[icon("check"), h.span[session.toast]],
        session.uncopied
        and h.div(".message.card")[
            w.text_field(
                "This browser won't copy for us. The text is selected: copy it from here.",
                session.uncopied,
                {"readonly": "readonly"},
                rows=5,
                id="uncopied",
            ),
            close,
        ],
    )


def _warnings(session: Session) -> Iterator[h.Node]:
    library = session.library
    if session.store.blocked:
        yield w.alert(
            "This browser blocks storage, so the app can't save. You can play, but closing the "
            "tab loses it all.",
            saving.download_button(),
        )
    if session.store.full:
        yield w.alert(
            "Storage is full. Your earlier save is safe, but the latest changes are only in this "
            "tab.",
            saving.download_button(),
            w.link("Make room", href("storage")),
        )
    if library.aside() and session.setting("seen-aside") != " ".join(library.aside()):
        yield w.alert(
            "Some saved data is damaged and has been set aside, untouched. The rest still opens.",
            w.button("Download it", tap(saving.download_aside), "download"),
            w.button("Got it", tap(saving.acknowledge_aside)),
        )
    if library.newer:
        yield w.alert(
            "Something here was saved by a newer version of the app, and is left untouched. "
            "Go online and update to open it."
        )


@cached
def _places(current: str, game: str, sheet: str) -> h.Node:
    places: tuple[tuple[str, str, Icon, str], ...] = (
        ("roll", "Roll", "dices", "#/"),
        ("sheet", "Sheet", "user-round", sheet),
        ("characters", "Characters", "users-round", href("characters")),
        ("table", "Table", "crown", href("table")),
        ("rules", "Rules", "book-open", href("rules", game)),
    )
    return [
        h.a(href=to, aria_current="page" if place == current else None)[icon(glyph), label]
        for place, label, glyph, to in places
    ]
