"""Journal entries on screen, and writing a note or a scene marker."""

import htpy as h

from highestdie.core.errors import RefusedError
from highestdie.core.journal import Entry
from highestdie.ui import seats, times
from highestdie.ui import widgets as w
from highestdie.ui.dice_art import die
from highestdie.ui.html import cached
from highestdie.ui.intents import intent, submit
from highestdie.ui.session import Session


@intent
def add_note(session: Session, key: str) -> None:
    if not (text := session.draft(f"note:{key}").strip()):
        raise RefusedError("Write the note first.")
    seat = seats.find(session, key)
    seats.change(session, seat, seat.state, Entry(text, "note"))
    session.set_draft(f"note:{key}", "")


def note_form(session: Session, key: str) -> h.Node:
    return h.form(".entry", submit(add_note, key))[
        w.draft_field(session, "What happened?", f"note:{key}", 2),
        w.button("Add note", {"type": "submit"}),
    ]


def entry_view(session: Session, entry: Entry, *, named: bool) -> h.Node:
    """An entry, with its time, and its character's name where a journal has several."""
    when = times.local(session, entry.at)
    about = " · ".join(filter(None, (entry.who if named else "", when)))
    if not (result := entry.result):
        return _drawn(about, entry.kind, entry.struck, entry.text, (), (), "", "")
    title = result.title + (" · typed dice" if entry.typed else "")
    dice = tuple(zip(result.pool, result.faces, strict=True))
    said = (*entry.details, result.story, *(r for r in result.reasons if r.startswith("House")))
    return _drawn(about, "roll", entry.struck, title, said, dice, result.outcome, result.headline)


@cached
def _drawn(
    about: str,
    kind: str,
    struck: bool,
    text: str,
    said: tuple[str, ...],
    dice: tuple[tuple[int, int], ...],
    outcome: str,
    headline: str,
) -> h.Node:
    content = (
        h.p(".words", dir="auto")[text],
        h.p(".row")[(die(*each) for each in dice), h.b[headline]] if dice else None,
        (h.p(".hint", dir="auto")[each] for each in said),
    )
    return h.div(".told", data_kind=kind, data_outcome=outcome or None)[
        h.p(".eyebrow")[about, struck and h.span(".badge")["Taken back"]],
        h.del_[content] if struck else content,
    ]


@intent
def mark_scene(session: Session, key: str) -> None:
    record = seats.find(session, key).record
    session.toast = session.library.mark_scene(record, session.draft("scene").strip()).text
    session.set_draft("scene", "")


def scene_form(session: Session, key: str) -> h.Node:
    return h.form(".entry", submit(mark_scene, key))[
        w.draft_field(session, "Name the scene", "scene"),
        w.button("Mark a scene", {"type": "submit"}, "bookmark"),
    ]
