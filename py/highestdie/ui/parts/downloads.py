"""Downloads that get things off the phone."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

import htpy as h

from highestdie.formats.records import Record
from highestdie.language import tr
from highestdie.ui.kit import w
from highestdie.ui.state import Session, href, intent, tap, times

_MUCH_TO_LOSE = 40
_RECENT_MS = 14 * 24 * 3_600_000


def file_name(session: Session, name: str, extension: str) -> str:
    """A dated name that any system accepts."""
    stem = re.sub(r"\W+", "-", name).strip("-").lower()[:50] or "highest-die"
    return f"{stem}-{times.for_a_file(session, session.clock())}.{extension}"


def download(session: Session, name: str, extension: str, text: str) -> None:
    named = file_name(session, name, extension)
    session.ask(lambda browser: browser.download(named, text))


@intent
def download_backup(session: Session) -> None:
    from highestdie.formats.backups import write_backup
    from highestdie.storage.backing_up import back_up

    text = write_backup(back_up(session.library), session.clock())
    download(session, "highest-die-backup", "json", text)
    session.hold(_Downloaded(session.clock()))


class _Downloaded(NamedTuple):
    at: int


@intent
def confirm_backup(session: Session, at: int) -> None:
    session.set_setting("backed-up", str(at))
    session.drop(_Downloaded)


def download_button(session: Session, style: str = "") -> h.Node:
    """A browser never says whether a download was saved, so the player is asked."""
    asked = session.held(_Downloaded)
    return w.button(
        tr("Download a backup"), tap(download_backup), "download", style
    ), asked and w.row(
        h.p[tr("Is the file among your downloads?")],
        w.button(tr("Yes, it's saved"), tap(confirm_backup, asked.at), "check"),
    )


@intent
def download_aside(session: Session) -> None:
    found = {key: session.library.store.get(key) for key in session.library.aside(recheck=True)}
    download(session, "highest-die-damaged", "json", json.dumps(found, indent=1))


@intent
def acknowledge_aside(session: Session) -> None:
    session.set_setting("seen-aside", " ".join(session.library.aside()))


def last_backup(session: Session) -> int:
    stored = session.setting("backed-up")
    made = int(stored) if re.fullmatch(r"\d{1,14}", stored) else 0
    # One dated ahead was made by a wrong clock, and may be of any age.
    return made if made <= session.clock() else 0


def backup_age(session: Session) -> str:
    made = last_backup(session)
    return (
        tr("Your last backup was {when}.", when=times.ago(session, made))
        if made
        else tr("This phone has made no backup yet.")
    )


def reminder(session: Session, records: Sequence[Record]) -> h.Node:
    """A quiet line, once there is much to lose and no recent backup."""
    much = len(records) >= 3 or sum(each.entries for each in records) >= _MUCH_TO_LOSE
    if not much or session.clock() - last_backup(session) < _RECENT_MS:
        return None
    risk = (
        (" " + tr("Safari erases this site's data after seven days away."))
        if "safari" in session.device
        else ""
    )
    back_up = w.link(tr("Back up"), href("storage"), "archive", "plain")
    return w.row(w.hint(backup_age(session) + risk), back_up)
