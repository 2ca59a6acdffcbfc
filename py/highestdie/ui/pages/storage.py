"""What is saved on this phone, and how to make room."""

from typing import NamedTuple

import htpy as h

from highestdie.core import RefusedError
from highestdie.storage.store import PREFIX
from highestdie.ui.kit import w
from highestdie.ui.parts import downloads
from highestdie.ui.parts.screens import Page, heading
from highestdie.ui.state import DISABLED, Session, href, intent, tap

_ROOM = 2_500_000
"""The characters that every browser we support will hold."""
_IPHONE = (
    h.p["Safari erases a site's data after seven days away, unless it is on your Home Screen."],
    h.p["The Home Screen app has storage of its own, so move your characters into it:"],
    w.bullets(
        (
            "Download a backup here, or copy a character's link.",
            "In Safari, tap Share, then Add to Home Screen.",
            "In the new app, go to Characters, then Open, and pick the file or paste the link.",
        )
    ),
    h.p[
        "Links that you tap always open in Safari. To get one into the app, paste or scan it there."
    ],
)


def page(session: Session) -> Page:
    kept = "has agreed to keep" if "persistent" in session.device else "may clear"
    backup = (
        w.card(
            "Backup",
            h.p[downloads.backup_age(session)],
            w.hint(f"Everything lives in this browser, which {kept} it when space runs low."),
            downloads.download_button("primary wide"),
            w.link("Restore a backup", href("open"), "upload", "wide"),
        ),
        h.div(".folds")[
            w.fold("iphone", "On an iPhone", _IPHONE, start_open="safari" in session.device)
        ],
    )
    body = (heading("Backups and storage"), w.columns(backup, (_room(session), _damaged(session))))
    return Page("Backups and storage", body, place="characters")


class _Exported(NamedTuple):
    points: dict[str, int]
    """For each journal, the entry up to which it has just been exported."""


def _trimmable(session: Session) -> dict[str, int]:
    library = session.library
    points = ((record, library.trim_point(record)) for record in library.records())
    return {record.id: point for record, point in points if point > record.first}


@intent
def export_old(session: Session) -> None:
    downloads.download_backup(session)
    session.hold(_Exported(_trimmable(session)))


@intent
def trim(session: Session) -> None:
    """Trim only what the export just made holds."""
    if not (exported := session.held(_Exported)):
        raise RefusedError("Export the old entries first, so that none is lost.")
    for record_id, point in exported.points.items():
        if (record := session.library.record(record_id)) and point > record.first:
            session.library.trim(record, min(point, session.library.trim_point(record)))
    session.drop(_Exported)
    session.toast = "Old entries trimmed. They are in the file that you saved."


def _room(session: Session) -> h.Node:
    store = session.library.store
    used = sum(len(PREFIX + key) + len(store.get(key) or "") for key in store.names())
    old = sum(n - session.library.need(key).first for key, n in _trimmable(session).items())
    second = tap(trim) if session.held(_Exported) else DISABLED
    steps = w.row(
        w.button("1. Export old entries", tap(export_old), "download"),
        w.button("2. Trim them", second, "scissors"),
    )
    return w.card(
        "Room",
        h.label[f"About {used / _ROOM:.0%} full", h.progress(max=_ROOM, value=used)],
        w.hint(
            f"{old:,} old journal entries can be exported, then trimmed. Each journal keeps "
            "its recent ones."
            if old
            else "No journal is long enough to trim. Erasing deleted characters also makes room."
        ),
        steps if old else None,
    )


def _damaged(session: Session) -> h.Node:
    aside = session.library.aside(recheck=True)
    return bool(aside) and w.card(
        "Set aside",
        w.hint(f"Damaged pieces that could not be read: {len(aside)}. They are kept as found."),
        w.button("Download them", tap(downloads.download_aside), "download"),
    )
