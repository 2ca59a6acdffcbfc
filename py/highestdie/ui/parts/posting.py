"""Copying things as posts, in the style that the player's forum takes."""

from collections.abc import Iterable

import htpy as h
from markupsafe import Markup

from highestdie.core import Audience, Event, RefusedError
from highestdie.formats.posts import STYLES, Style, events_post
from highestdie.language import figure, tr
from highestdie.ui.kit import box, cached, w
from highestdie.ui.state import Attributes, Session, intent, typing


def style(session: Session) -> Style:
    return STYLES.get(session.setting("post-style"), STYLES["plain"])


@intent
def set_style(session: Session, name: str) -> None:
    session.set_setting("post-style", name)


def _too_long(session: Session, text: str) -> str:
    chosen = style(session)
    over = chosen.most and len(text) > chosen.most
    return (
        tr(
            "This is {count} characters, and a {label} message holds {most}. Post it in parts.",
            count=figure(len(text)),
            label=chosen.label,
            most=figure(chosen.most),
        )
        if over
        else ""
    )


@intent
def copy(session: Session, text: str) -> None:
    session.copy(text)
    session.alert = _too_long(session, text)


def copy_events(session: Session, events: Iterable[Event]) -> None:
    if not (public := [each for each in events if each.audience is Audience.PUBLIC]):
        raise RefusedError(
            tr("Those entries are private, bookkeeping or taken back, so they aren't posted.")
        )
    copy(session, events_post(public, style(session)))


def post_field(session: Session, text: str, test_id: str) -> Markup:
    field = w.text_field(tr("The post"), text, {"readonly": ""}, rows=3, data_testid=test_id)
    return box(
        ".post-place", field, _too_long(session, text) and h.p(".caution")[_too_long(session, text)]
    )


@cached
def styles(session: Session) -> h.Node:
    options = (
        h.option(value=name, selected=each is style(session))[each.label]
        for name, each in STYLES.items()
    )
    return h.label[h.span(".unseen")[tr("Post style")], h.select(typing(set_style))[options]]


def folded_post(session: Session, post: h.Node) -> h.Node:
    return box(".aside-fold", w.fold("post", tr("See the post"), w.row(styles(session)), post))


def copier(session: Session, label: str, action: Attributes) -> Markup:
    """A copy button beside the choice of style."""
    return w.row(w.button(label, action, "copy"), styles(session))
