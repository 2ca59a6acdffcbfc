"""Opening a link, a code, a photo or a file."""

import re

import htpy as h

from highestdie.core.errors import RefusedError
from highestdie.formats import backups, merging
from highestdie.formats.backups import Backup, Saved
from highestdie.formats.links import Found, find_links
from highestdie.formats.parcels import Parcel
from highestdie.games import GAMES
from highestdie.ui import intake
from highestdie.ui import widgets as w
from highestdie.ui.intents import intent, tap
from highestdie.ui.pages import preview
from highestdie.ui.route import href
from highestdie.ui.screens import Page, heading
from highestdie.ui.session import Session

_PLANS = {
    "new": "New here. It will be added.",
    "same": "Already here.",
    "older": "Yours is newer, and stays.",
    "newer": "Newer than yours, which it updates. That can be undone.",
    "diverged": "Both have changed, so both are kept.",
}


def page(session: Session) -> Page:
    inbox = session.inbox
    if isinstance(inbox, Parcel):
        return preview.page(session)
    if isinstance(inbox, Backup):
        return Page("Restore a backup", _backup_preview(session, inbox), place="characters")
    body = (
        heading("Open", "A character, an invitation, a call for a roll, or a backup."),
        _choice(inbox) if isinstance(inbox, Found) else None,
        intake.view(session, receive, "Paste a link, or a whole post"),
    )
    return Page("Open", body, place="characters")


@intent
def receive(session: Session, given: str | bytes | None = None) -> None:
    text = intake.text_of(session, given)
    if backups.holds_file(text):
        session.inbox = backups.read_file(text)
    elif (found := find_links(text)).parcels:
        if len(found.parcels) == 1 and not found.problems:
            session.go(next(iter(found.parcels)))
        else:
            session.inbox = found
    elif found.problems:
        raise RefusedError(found.problems[0])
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
        bool(found.problems) and w.alert(trouble + found.problems[0]),
        h.h2["Which one?"],
        h.ul(".stack")[people],
    )


def _plan(session: Session, at: int, saved: Saved) -> h.Node:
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
        and record.kind != "loose"
        and w.button("Add as a copy", tap(add_copy, at), style="small"),
    ]


@intent
def add_copy(session: Session, at: int) -> None:
    if isinstance(session.inbox, Backup):
        session.toast = f"Added {merging.keep_beside(session.library, session.inbox.saved[at])}."


def _backup_preview(session: Session, backup: Backup) -> h.Node:
    rows = [_plan(session, at, saved) for at, saved in enumerate(backup.saved)]
    accept = {**tap(restore), "data-testid": "accept"}
    return (
        h.div(".stack", data_testid="preview")[
            heading("Restore a backup", "It is merged with what is here. Nothing is removed."),
            bool(backup.problems) and w.alert("Part of it is damaged.", w.bullets(backup.problems)),
            h.ul(".card.rows")[rows] if rows else h.p(".empty")["It holds no characters."],
        ],
        h.div(".dock.row.even")[
            w.button("Cancel", tap(w.empty_inbox)), w.button("Restore", accept, "check", "primary")
        ],
    )


@intent
def restore(session: Session) -> None:
    if isinstance(session.inbox, Backup):
        before = session.library.records()
        merging.restore(session.library, session.inbox)
        session.ask("persist")
        session.go(href("characters"))
        unchanged = session.library.records() == before
        session.toast = "Nothing in it was new to this phone." if unchanged else "Restored."
