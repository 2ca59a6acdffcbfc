"""Copying things as posts, in the style that the player's forum takes."""

import htpy as h

from highestdie.formats.posts import STYLES, Style, entries_post
from highestdie.ui import widgets as w
from highestdie.ui.html import box, cached
from highestdie.ui.intents import Attributes, intent, tap, typing
from highestdie.ui.session import Session


def style(session: Session) -> Style:
    return STYLES.get(session.setting("post-style"), STYLES["plain"])


@intent
def set_style(session: Session, name: str) -> None:
    session.set_setting("post-style", name)


@intent
def copy_entries(session: Session, record_id: str, first: int, last: int) -> None:
    found = (session.library.entry(record_id, n) for n in range(first, last + 1))
    session.ask("copy", entries_post(filter(None, found), style(session)))


def copier(session: Session, label: str, action: Attributes) -> h.Node:
    """A copy button beside the choice of style."""
    return box(".row", w.button(label, action, "copy"), _styles(style(session).label))


def entries_copier(session: Session, record_id: str, first: int, last: int) -> h.Node:
    return copier(session, "Copy as a post", tap(copy_entries, record_id, first, last))


@cached
def _styles(current: str) -> h.Node:
    options = (
        h.option(value=name, selected=each.label == current)[each.label]
        for name, each in STYLES.items()
    )
    return h.label[h.span(".unseen")["Post style"], h.select(typing(set_style))[options]]
