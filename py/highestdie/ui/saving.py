"""Downloads that get things off the phone."""

import json
import re

from markupsafe import Markup

from highestdie.ui import times
from highestdie.ui import widgets as w
from highestdie.ui.intents import intent, tap
from highestdie.ui.session import Session


def download(session: Session, name: str, extension: str, text: str) -> None:
    """Save a file, under a dated name that any system accepts."""
    stem = re.sub(r"\W+", "-", name).strip("-").lower()[:50] or "highest-die"
    day = times.local(session, session.clock(), "%Y-%m-%d")
    session.ask("download", f"{stem}-{day}.{extension}", text)


@intent
def download_backup(session: Session) -> None:
    from highestdie.formats.backups import write_backup

    download(session, "highest-die-backup", "json", write_backup(session.library))
    session.set_setting("backed-up", str(session.clock()))


def download_button(style: str = "") -> Markup:
    return w.button("Download a backup", tap(download_backup), "download", style)


@intent
def download_aside(session: Session) -> None:
    found = {key: session.store.get(key) for key in session.library.aside(recheck=True)}
    download(session, "highest-die-damaged", "json", json.dumps(found, indent=1))


@intent
def acknowledge_aside(session: Session) -> None:
    session.set_setting("seen-aside", " ".join(session.library.aside()))
