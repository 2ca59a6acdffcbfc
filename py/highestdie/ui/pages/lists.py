"""A game's lists: reading, editing, importing, exporting and restoring them."""

from dataclasses import replace
from typing import Any

import htpy as h

from highestdie.core.errors import FormatError, RefusedError
from highestdie.core.journal import Entry
from highestdie.core.lists import ListKind, Row, starter
from highestdie.formats import list_files
from highestdie.formats.list_files import Imported
from highestdie.formats.text import read_text
from highestdie.ui import saving, seats
from highestdie.ui import widgets as w
from highestdie.ui.games import SCREENS, screens_for
from highestdie.ui.html import cached
from highestdie.ui.intents import intent, submit, tap, typing
from highestdie.ui.route import href
from highestdie.ui.screens import Page, banner
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session


def _holder(session: Session) -> Seat:
    """Whose lists these are: a table's, or the phone's."""
    game = screens_for(session.route.part(1)).game
    seat = seats.find(session, session.route.params.get("at") or game.id)
    if seat.game != game or not hasattr(seat.state, "lists"):
        raise RefusedError("Those lists belong to something else.")
    return seat


def _open_kind(session: Session) -> ListKind | None:
    return next((k for k in _holder(session).game.lists if k.id == session.route.part(2)), None)


def _kind(session: Session, list_id: str) -> ListKind:
    return next(kind for kind in _holder(session).game.lists if kind.id == list_id)


def _rows(session: Session, kind: ListKind) -> tuple[Row, ...]:
    seat = _holder(session)
    return seats.own_lists(session, seat.game, seat).rows(kind.id)


def _here(session: Session, list_id: str = "") -> str:
    return href("tables", session.route.part(1), list_id, at=session.route.params.get("at", ""))


def page(session: Session) -> Page:
    seat, kind = _holder(session), _open_kind(session)
    whose = f"For {seat.state.title}" if "at" in session.route.params else seat.game.title
    top = banner(SCREENS[seat.game.id], kind.title if kind else "Your own lists", whose)
    if isinstance(session.inbox, Imported):
        body = _preview(session.inbox)
    elif kind:
        body = w.columns((_list_tools(session, kind), _importer(session)), _entries(session, kind))
    else:
        body = w.columns(_importer(session), _index(session, seat))
    return Page("Lists", (top, body), seat.game.id, "characters", seat.record)


def _index(session: Session, seat: Seat) -> h.Node:
    lists = seats.own_lists(session, seat.game, seat)
    tiles = (
        h.a(".tile", href=_here(session, kind.id))[
            h.span[
                kind.title,
                " ",
                h.small[
                    f"{len(lists.rows(kind.id))}, {'yours' if kind.id in lists.own else 'starter'}"
                ],
            ]
        ]
        for kind in seat.game.lists
    )
    return (
        h.nav(".tiles", aria_label="Lists")[tiles],
        w.hint(
            "Starter content was written for this app by an AI model, not by the game's authors. "
            "Changing a list never changes a character that is already made."
        ),
    )


def _store(session: Session, kind: ListKind, rows: tuple[Row, ...] | None, told: str) -> None:
    """Keep a list, or with None go back to the starter."""
    seat = _holder(session)
    if rows is not None and not 1 <= len(rows) <= kind.most:
        raise RefusedError(f"This list needs from 1 to {kind.most:,} entries.")
    state: Any = seat.state
    lists = {key: each for key, each in {**state.lists, kind.id: rows}.items() if each}
    session.toast = f"{kind.title}: {told}"
    seats.change(session, seat, replace(state, lists=lists), Entry(session.toast))


def _importer(session: Session) -> h.Node:
    return w.card(
        "Bring your own",
        w.hint("A CSV or TSV file with a header row, or pasted text. You see a preview first."),
        w.file_field("Choose a file", typing(read_file), list_files.MOST_BYTES, "table-file"),
        h.form(".stack", submit(read_pasted))[
            w.draft_field(session, "Or paste it here", "list", 3),
            w.button("Preview", {"type": "submit"}),
        ],
    )


@intent
def read_file(session: Session, data: bytes) -> None:
    _read(session, read_text(data, list_files.MOST_BYTES))


@intent
def read_pasted(session: Session) -> None:
    _read(session, session.draft("list"))


def _read(session: Session, text: str) -> None:
    session.inbox = list_files.read_list(text, _holder(session).game.lists, _open_kind(session))
    session.ask("focus", "import")


def _preview(found: Imported) -> h.Node:
    kind, count = found.kind, len(found.rows)
    rows = (h.li(data_testid="table-row")[_row(kind, kind.cells(row))] for row in found.rows)
    problems = [*found.problems[:200], *["And more after those."] * (len(found.problems) > 200)]
    return (
        h.section("#import.card")[
            h.h2[f"{kind.title}: {count} found"],
            bool(found.passed_over)
            and h.p[f"Lines of other text passed over: {found.passed_over}."],
            bool(kind.slot) and w.hint("Slots left empty keep what they hold now."),
            bool(problems) and w.alert("These lines can't be read:", w.bullets(tuple(problems))),
            h.ol(".rows")[rows],
        ],
        h.div(".dock.row.even")[
            w.button("Cancel", tap(w.empty_inbox)),
            bool(count) and not kind.slot and w.button("Add to the list", tap(accept, True)),
            bool(count) and w.button("Use these", tap(accept, False), "check", "primary"),
        ],
    )


@intent
def accept(session: Session, add: bool) -> None:
    if isinstance(found := session.inbox, Imported):
        rows = list_files.merged(found.kind, _rows(session, found.kind), found.rows, add)
        _store(session, found.kind, rows, f"imported {len(found.rows)}.")
        session.set_draft("list", "")
        session.go(_here(session, found.kind.id))


@intent
def export(session: Session, list_id: str) -> None:
    kind = _kind(session, list_id)
    saving.download(session, list_id, "csv", list_files.write_list(kind, _rows(session, kind)))


@intent
def restore(session: Session, list_id: str) -> None:
    _store(session, _kind(session, list_id), None, "back to the starter list.")


def _list_tools(session: Session, kind: ListKind) -> h.Node:
    own = _rows(session, kind) != starter(_holder(session).game.package, kind.id)
    return w.card(
        "",
        w.row(w.link("All lists", _here(session), "arrow-left", "plain")),
        w.hint("Your own version." if own else "Starter content, written for this app."),
        w.row(
            not kind.slot and w.button("Add an entry", tap(edit, kind.id, -1), "plus"),
            w.button("Export", tap(export, kind.id), "download"),
            own and w.button("Restore ours", tap(restore, kind.id), "undo-2"),
        ),
    )


@cached
def _row(kind: ListKind, cells: tuple[str, ...]) -> h.Node:
    named = dict(zip(kind.columns, cells, strict=True))
    lead = next(name for name in kind.required if name not in kind.slot)
    rest = [
        text if name in ("text", "portrait") else f"{name.capitalize()}: {text}"
        for name, text in named.items()
        if text and name != lead and name not in kind.slot
    ]
    return h.div[
        bool(kind.slot) and h.p(".eyebrow")[" · ".join(named[name] for name in kind.slot), " "],
        h.p(dir="auto")[h.b[named[lead]] if rest else named[lead], " "],
        [h.p(".hint", dir="auto")[text, " "] for text in rest],
    ]


def _entries(session: Session, kind: ListKind) -> h.Node:
    editing = session.route.params.get("row")
    rows = [
        _row_form(session, kind, at) if editing == str(at) else _listed(kind, at, kind.cells(row))
        for at, row in enumerate(_rows(session, kind))
    ]
    return h.ol(".card.rows")[_row_form(session, kind, -1) if editing == "-1" else None, rows]


@cached
def _listed(kind: ListKind, at: int, cells: tuple[str, ...]) -> h.Node:
    return h.li[
        _row(kind, cells),
        w.button(f"Edit entry {at + 1}", tap(edit, kind.id, at), "pencil", "bare"),
    ]


def _row_form(session: Session, kind: ListKind, at: int) -> h.Node:
    fields = [name for name in kind.columns if name not in kind.slot]
    return h.li("#editing")[
        h.form(".stack", submit(save_row, kind.id, at))[
            (w.draft_field(session, name.capitalize(), f"row-{name}", 1) for name in fields),
            w.row(
                w.button("Save", {"type": "submit"}, "check"),
                w.button("Cancel", tap(w.choose, "row", None)),
                at >= 0
                and not kind.slot
                and w.button("Remove", tap(remove_row, kind.id, at), style="danger"),
            ),
        ]
    ]


@intent
def edit(session: Session, list_id: str, at: int) -> None:
    kind = _kind(session, list_id)
    row = _rows(session, kind)[at] if at >= 0 else {}
    for name in kind.columns:
        session.set_draft(f"row-{name}", row.get(name, ""))
    session.choose({"row": str(at)})
    session.ask("focus", "editing")


@intent
def save_row(session: Session, list_id: str, at: int) -> None:
    kind = _kind(session, list_id)
    rows = _rows(session, kind)
    typed = {name: session.draft(f"row-{name}") for name in kind.columns}
    try:
        row = kind.checked(typed | {name: rows[at].get(name, "") for name in kind.slot})
    except FormatError as error:
        raise RefusedError(f"That entry can't be saved: {error}.") from None
    changed = (*rows, row) if at < 0 else (*rows[:at], row, *rows[at + 1 :])
    _store(session, kind, changed, "entry added at the end." if at < 0 else "entry saved.")
    session.choose({"row": None})


@intent
def remove_row(session: Session, list_id: str, at: int) -> None:
    kind = _kind(session, list_id)
    rows = _rows(session, kind)
    _store(session, kind, (*rows[:at], *rows[at + 1 :]), "entry removed.")
    session.choose({"row": None})
