"""A list's entries, and editing one of them."""

import zlib

import htpy as h

from highestdie.core.errors import FormatError, RefusedError
from highestdie.core.lists import ListKind, Row
from highestdie.ui import widgets as w
from highestdie.ui.html import cached
from highestdie.ui.intents import intent, submit, tap
from highestdie.ui.lists.shared import kind_named, row_view, rows_of, store
from highestdie.ui.session import Session


def entries(session: Session, kind: ListKind) -> h.Node:
    editing = session.route.params.get("row")
    rows = [
        _row_form(session, kind, at) if editing == str(at) else _listed(kind, at, kind.cells(row))
        for at, row in enumerate(rows_of(session, kind))
    ]
    return h.ol(".card.rows")[_row_form(session, kind, -1) if editing == "-1" else None, rows]


@cached
def _listed(kind: ListKind, at: int, cells: tuple[str, ...]) -> h.Node:
    return h.li[
        row_view(kind, cells),
        w.button(f"Edit entry {at + 1}", tap(edit, kind.id, at), "pencil", "bare"),
    ]


def _row_form(session: Session, kind: ListKind, at: int) -> h.Node:
    row = _row_at(session, kind, at)
    fields = [name for name in kind.columns if name not in kind.slot]
    return h.li("#editing")[
        h.form(".stack", submit(save_row, kind.id, at))[
            (
                w.draft_field(session, name.capitalize(), _field(kind, row, name), 1)
                for name in fields
            ),
            w.row(
                w.button("Save", {"type": "submit"}, "check"),
                w.button("Cancel", tap(cancel, kind.id, at)),
                at >= 0
                and not kind.slot
                and w.button("Remove", tap(remove_row, kind.id, at), style="danger"),
            ),
        ]
    ]


def _field(kind: ListKind, row: Row, name: str) -> str:
    """Each entry has drafts of its own, so that leaving one half-edited loses nothing."""
    return f"row:{kind.id}:{zlib.crc32(repr(kind.cells(row)).encode())}:{name}"


def _row_at(session: Session, kind: ListKind, at: int) -> Row:
    """An entry, or for -1 a new one."""
    rows = rows_of(session, kind)
    if at >= len(rows):
        raise RefusedError("That entry is no longer in the list.")
    return rows[at] if at >= 0 else {}


def _close(session: Session, kind: ListKind, row: Row) -> None:
    for name in kind.columns:
        session.set_draft(_field(kind, row, name), "")
    session.choose({"row": None})


@intent
def cancel(session: Session, list_id: str, at: int) -> None:
    kind = kind_named(session, list_id)
    _close(session, kind, _row_at(session, kind, at))


@intent
def edit(session: Session, list_id: str, at: int) -> None:
    kind = kind_named(session, list_id)
    row = _row_at(session, kind, at)
    if not any(session.draft(_field(kind, row, name)) for name in kind.columns):
        for name in kind.columns:
            session.set_draft(_field(kind, row, name), row.get(name, ""))
    session.choose({"row": str(at)})
    session.ask("focus", "editing")


@intent
def save_row(session: Session, list_id: str, at: int) -> None:
    kind = kind_named(session, list_id)
    rows, before = rows_of(session, kind), _row_at(session, kind, at)
    typed = {name: session.draft(_field(kind, before, name)) for name in kind.columns}
    try:
        row = kind.checked(typed | {name: before.get(name, "") for name in kind.slot})
    except FormatError as error:
        raise RefusedError(f"That entry can't be saved: {error}.") from None
    changed = (*rows, row) if at < 0 else (*rows[:at], row, *rows[at + 1 :])
    store(session, kind, changed, "entry added at the end." if at < 0 else "entry saved.")
    _close(session, kind, before)


@intent
def remove_row(session: Session, list_id: str, at: int) -> None:
    kind = kind_named(session, list_id)
    rows, before = rows_of(session, kind), _row_at(session, kind, at)
    store(session, kind, (*rows[:at], *rows[at + 1 :]), "entry removed.")
    _close(session, kind, before)
