"""Deleting a record. It stays whole, and can be brought back, until it is erased."""

from collections.abc import Iterable
from dataclasses import replace

import htpy as h

from highestdie.core.journal import Entry
from highestdie.formats.records import Record
from highestdie.ui import widgets as w
from highestdie.ui.intents import intent, tap
from highestdie.ui.session import Session


@intent
def delete(session: Session, record_id: str) -> None:
    record = session.library.need(record_id)
    session.library.commit(record, replace(record, deleted=True), Entry("Deleted."))
    session.choose({"deleted": record_id})
    session.ask("focus", "undelete")


@intent
def restore(session: Session, record_id: str) -> None:
    record = session.library.need(record_id)
    session.library.commit(record, replace(record, deleted=False), Entry("Brought back."))
    session.toast = f"{record.state.title} is back."


@intent
def erase(session: Session, record_id: str) -> None:
    if (record := session.library.need(record_id)).deleted:
        session.library.erase(record_id)
        session.toast = f"{record.state.title} is erased."


def notice(record: Record | None) -> h.Node:
    if record is None or not record.deleted:
        return None
    action = {**tap(restore, record.id), "id": "undelete"}
    return h.div(".card.notice", role="status")[
        h.p(dir="auto")[f"{record.state.title} is deleted."],
        w.button("Undo delete", action, "undo-2"),
    ]


def just_deleted(session: Session) -> h.Node:
    return notice(session.library.record(session.route.params.get("deleted", "")))


def view(records: Iterable[Record]) -> h.Node:
    rows = [
        h.div(".row.spread")[
            h.b(dir="auto")[each.state.title],
            w.row(
                w.button("Bring back", tap(restore, each.id)),
                w.button("Erase for good", tap(erase, each.id), style="danger"),
            ),
        ]
        for each in records
        if each.deleted
    ]
    return bool(rows) and h.div(".folds")[w.fold("deleted", f"Deleted ({len(rows)})", rows)]
