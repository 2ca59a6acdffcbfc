"""Opening a link, a code, a photo or a file."""

import re

import htpy as h

from highestdie.core import RefusedError
from highestdie.formats import backups
from highestdie.formats.backups import Backup, Saved
from highestdie.formats.links import Found, find_links
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Kind
from highestdie.games import GAMES
from highestdie.storage import merging
from highestdie.ui.kit import w
from highestdie.ui.pages.open import preview
from highestdie.ui.parts import intake
from highestdie.ui.parts.screens import Page, heading
from highestdie.ui.state import Session, href, intent, tap

_PLANS = {
    "new": "New here. It will be added.",
    "same": "Already here.",
    "older": "Yours is newer, and stays.",
    "newer": "Newer than yours, which it updates. That can be undone.",
    "diverged": "Both have changed, so both are kept.",
}


def page(session: Session) -> Page:
    if session.held(Parcel):
        return preview.page(session)
    if backup := session.held(Backup):
        return Page("Restore a backup", _backup_preview(session, backup), place="characters")
    body = (
        heading("Open", "A character, an invitation, a call for a roll, or a backup."),
        (found := session.held(Found)) and _choice(found),
        intake.view(session, receive, "Paste a link, or a whole post"),
    )
    return Page("Open", body, place="characters")


@intent
def receive(session: Session, given: str | bytes | None = None) -> None:
    text = intake.text_of(session, given)
    if backups.holds_file(text):
        session.hold(backups.read_file(text))
        preview.arrived(session)
    elif (found := find_links(text)).parcels:
        if len(found.parcels) == 1 and not found.problems:
            session.go(next(iter(found.parcels)))
        else:
            session.hold(found)
    elif found.problems:
        raise found.problems[0]
    elif roll := re.search(r"#/roll/[^\s\[\]<>\"]+", text):
        session.go(roll[0])
    else:
        raise RefusedError("No Highest Die link is in that. A character's link has #/c/ in it.")
    session.set_draft("open", "")


def _choice(found: Found) -> h.Node:
    people = (
        h.li(".person", data_game=parcel.game)[
            w.portrait(parcel.state.title, GAMES[parcel.game].title, fragment)
        ]
        for fragment, parcel in found.parcels.items()
    )
    trouble = f"Links that could not be read: {len(found.problems)}. "
    return (
        bool(found.problems) and w.alert(f"{trouble}{found.problems[0]}"),
        h.h2["Which one?"],
        h.ul(".stack")[people],
    )


def _plan(session: Session, saved: Saved) -> h.Node:
    library, record = session.library, saved.record
    stands, ours = merging.standing(library, record), merging.counterpart(library, record)
    entries = len(saved.journal)
    if ours and stands != "diverged":
        entries = len(merging.missing_entries(library, ours, saved.journal))
    return h.li[
        h.div[
            h.b(dir="auto")[record.state.title],
            h.span(".badge")[GAMES[record.game].title],
            record.deleted and h.span(".badge")["Deleted"],
            h.p(".hint")[
                _PLANS[stands], bool(entries) and f" Journal entries to add: {entries:,}."
            ],
        ],
        stands == "older"
        and record.kind is not Kind.LOOSE
        and w.button("Add as a copy", tap(add_copy, record.id), style="small"),
    ]


@intent
def add_copy(session: Session, record_id: str) -> None:
    for saved in backup.saved if (backup := session.held(Backup)) else ():
        if saved.record.id == record_id:
            session.toast = f"Added {merging.keep_beside(session.library, saved)}."


def _backup_preview(session: Session, backup: Backup) -> h.Node:
    rows = [_plan(session, saved) for saved in backup.saved]
    accept = {**tap(restore), "data-testid": "accept"}
    return (
        h.div(".stack", data_testid="preview")[
            heading("Restore a backup", "It is merged with what is here. Nothing is removed."),
            bool(backup.problems) and w.alert("Part of it is damaged.", w.bullets(backup.problems)),
            h.ul(".card.rows")[rows] if rows else h.p(".empty")["It holds no characters."],
        ],
        h.div(".dock.row.even")[
            w.button("Cancel", tap(w.let_go)), w.button("Restore", accept, "check", "primary")
        ],
    )


@intent
def restore(session: Session) -> None:
    if backup := session.held(Backup):
        before = session.library.records()
        merging.restore(session.library, backup)
        session.ask(lambda browser: browser.persist())
        session.go(href("characters"))
        unchanged = session.library.records() == before
        session.toast = "Nothing in it was new to this phone." if unchanged else "Restored."
