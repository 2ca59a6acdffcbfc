"""Copying things as posts, in the style that the player's forum takes."""

from collections.abc import Iterable

import htpy as h

from highestdie.core import Audience, Entry
from highestdie.exchange.privacy import seen_by
from highestdie.formats.posts import STYLES, Style, entries_post
from highestdie.ui.kit import cached, w
from highestdie.ui.state import Attributes, Session, intent, typing


def style(session: Session) -> Style:
    return STYLES.get(session.setting("post-style"), STYLES["plain"])


@intent
def set_style(session: Session, name: str) -> None:
    session.set_setting("post-style", name)


def copy_entries(session: Session, entries: Iterable[Entry]) -> None:
    session.copy(entries_post(seen_by(Audience.PUBLIC, tuple(entries)), style(session)))


@cached
def copier(session: Session, label: str, action: Attributes) -> h.Node:
    """A copy button beside the choice of style."""
    options = (
        h.option(value=name, selected=each is style(session))[each.label]
        for name, each in STYLES.items()
    )
    styles = h.label[h.span(".unseen")["Post style"], h.select(typing(set_style))[options]]
    return w.row(w.button(label, action, "copy"), styles)
