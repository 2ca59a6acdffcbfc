"""Journal entries on screen, and writing a note or a scene marker."""

import htpy as h
from markupsafe import Markup

from highestdie.core import Entry, EntryKind, RefusedError
from highestdie.exchange.live.rooms import WHISPER
from highestdie.exchange.sealing import Seal
from highestdie.ui.kit import cached, die, w
from highestdie.ui.state import Seat, Session, intent, seats, submit, times

_SEALS: dict[str, str] = {
    Seal.SEALED: "Sealed",
    Seal.TYPED: "Typed from real dice",
    Seal.UNMATCHED: "Not matching",
}


@intent
def add_note(session: Session, seat: Seat) -> None:
    if not (text := session.draft(f"note:{seat.key}").strip()):
        raise RefusedError("Write the note first.")
    seats.tell(session, seat, Entry(text, EntryKind.NOTE))
    session.set_draft(f"note:{seat.key}", "")


def note_form(session: Session, seat: Seat) -> h.Node:
    return h.form(".entry", submit(add_note, seat))[
        w.draft_field(session, "What happened?", f"note:{seat.key}", 2, data_key="n"),
        w.button("Add note", {"type": "submit"}),
    ]


@cached
def entry_view(session: Session, entry: Entry, *, named: bool, dated: bool = True) -> h.Node:
    """An entry, with its time, and its character's name where a journal has several."""
    pattern = times.DATED if dated else "%d %b, %H:%M"
    when = times.local(session, entry.at, pattern) if entry.at else ""
    about = " · ".join(filter(None, (entry.who * named, when)))
    content: h.Node = h.p(".words", dir="auto")[entry.text]
    if result := entry.result:
        # The oracle's story finishes its headline's sentence.
        said = sorted(
            (*entry.details, result.story, *result.house_rules), key=lambda s: s[:1] != "…"
        )
        content = (
            h.p(".words", dir="auto")[result.title + " · typed dice" * entry.typed],
            h.p(".row")[
                map(die, result.pool, result.faces),
                h.b[result.headline],
                [
                    h.span(".badge", data_seal=mark)[_SEALS[mark]]
                    for mark in entry.marks
                    if mark in _SEALS
                ],
            ],
            (h.p(".caution", dir="auto")[each] for each in entry.claims),
            (h.p(".hint", dir="auto")[each] for each in said),
        )
    return h.div(".told", data_kind=entry.kind, data_outcome=result.outcome if result else None)[
        h.p(".eyebrow")[about, entry.struck and h.span(".badge")["Taken back"]],
        h.del_[content] if entry.struck else content,
    ]


@cached
def feed_line(session: Session, entry: Entry, face: Markup | None, offer: Markup) -> h.Node:
    faces = ",".join(map(str, entry.result.faces)) if entry.result else None
    whispered = WHISPER in entry.marks and h.p[h.span(".badge")["For the GM alone"]]
    return h.li(id=f"feed-{entry.id or entry.n}", data_testid="feed-entry", data_faces=faces)[
        face, h.div(".stack")[whispered, entry_view(session, entry, named=True, dated=False), offer]
    ]


@intent
def mark_scene(session: Session, seat: Seat) -> None:
    record = seats.record_of(session, seat.key)
    session.toast = session.library.mark_scene(record, session.draft("scene").strip()).text
    session.set_draft("scene", "")


def scene_form(session: Session, seat: Seat) -> h.Node:
    return h.form(".entry", submit(mark_scene, seat))[
        w.draft_field(session, "Name the scene", "scene"),
        w.button("Mark a scene", {"type": "submit"}, "bookmark"),
    ]
