"""A list's entries, and editing one of them."""

import htpy as h

from highestdie.core import FormatError, RefusedError, keyed
from highestdie.core.items import listed
from highestdie.core.lists import ListKind, Row
from highestdie.ui.kit import cached, w
from highestdie.ui.pages.lists.holder import kind_named, row_view, rows_of, store
from highestdie.ui.state import Session, intent, submit, tap

NEW = "new"


def _rows(session: Session, kind: ListKind) -> dict[str, Row]:
    rows = rows_of(session, kind)
    return dict(zip(keyed(map(kind.cells, rows)), rows, strict=True))


def entries(session: Session, kind: ListKind) -> h.Node:
    editing = session.route.params.get("row")
    rows = [
        _row_form(session, kind, key)
        if editing in (key, str(at))
        else _listed(kind, at, key, kind.cells(row))
        for at, (key, row) in enumerate(_rows(session, kind).items())
    ]
    return h.ol(".card.rows")[editing in (NEW, "-1") and _row_form(session, kind, NEW), rows]


@cached
def _listed(kind: ListKind, at: int, key: str, cells: tuple[str, ...]) -> h.Node:
    action = tap(edit, kind.id, key)
    return h.li[row_view(kind, cells), w.button(f"Edit entry {at + 1}", action, "pencil", "bare")]


def _row_form(session: Session, kind: ListKind, key: str) -> h.Node:
    fields = {name: draft for name, draft in _drafts(kind, key).items() if name not in kind.slot}
    return h.li("#editing")[
        h.form(".stack", submit(save_row, kind.id, key))[
            (w.draft_field(session, name.capitalize(), draft, 1) for name, draft in fields.items()),
            w.row(
                w.button("Save", {"type": "submit"}, "check"),
                w.button("Cancel", tap(close, kind.id, key)),
                key != NEW
                and not kind.slot
                and w.button("Remove", tap(remove_row, kind.id, key), style="danger"),
            ),
        ]
    ]


def _drafts(kind: ListKind, key: str) -> dict[str, str]:
    """Each entry has drafts of its own, so that leaving one half-edited loses nothing."""
    return {name: f"row:{kind.id}:{key}:{name}" for name in kind.columns}


def _row(session: Session, kind: ListKind, key: str) -> Row:
    if (row := {NEW: Row(), **_rows(session, kind)}.get(key)) is None:
        raise RefusedError("That entry is no longer in the list.")
    return row


@intent
def close(session: Session, list_id: str, key: str) -> None:
    for draft in _drafts(kind_named(session, list_id), key).values():
        session.set_draft(draft, "")
    session.choose({"row": None})


@intent
def edit(session: Session, list_id: str, key: str) -> None:
    kind = kind_named(session, list_id)
    row, drafts = _row(session, kind, key), _drafts(kind, key)
    if not any(map(session.draft, drafts.values())):
        for name, draft in drafts.items():
            session.set_draft(draft, row.get(name, ""))
    session.choose({"row": key}, push=True)
    session.focus("editing")


@intent
def save_row(session: Session, list_id: str, key: str) -> None:
    kind = kind_named(session, list_id)
    before = _row(session, kind, key)
    typed = {name: session.draft(draft) for name, draft in _drafts(kind, key).items()}
    try:
        row = kind.checked(typed | {name: before.get(name, "") for name in kind.slot})
    except FormatError as error:
        raise RefusedError(f"That entry can't be saved: {error}.") from None
    rows = tuple({**_rows(session, kind), key: row}.values())
    store(session, kind, rows, "entry added at the end." if key == NEW else "entry saved.")
    close(session, list_id, key)


@intent
def remove_row(session: Session, list_id: str, key: str) -> None:
    kind = kind_named(session, list_id)
    store(session, kind, listed({**_rows(session, kind), key: None}), "entry removed.")
    close(session, list_id, key)
