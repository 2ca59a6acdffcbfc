"""Journal entries on screen, and writing a note or a scene marker."""

import htpy as h
from markupsafe import Markup

from highestdie.core import Entry, EntryKind, RefusedError
from highestdie.exchange.live.rooms import WHISPER
from highestdie.exchange.sealing import Seal
from highestdie.ui.kit import box, cached, die, w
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
    field = w.draft_field(session, "What happened?", f"note:{seat.key}", 2, data_key="n")
    button = w.button("Add note", {"type": "submit"})
    return box(".entry", field, button, name="form", **submit(add_note, seat))


def _said(selector: str, text: str) -> Markup:
    return box(selector, text, name="p", dir="auto")


@cached
def entry_view(session: Session, entry: Entry, *, named: bool, dated: bool = True) -> h.Node:
    """An entry, with its time, and its character's name where a journal has several."""
    pattern = times.DATED if dated else "%d %b, %H:%M"
    when = times.local(session, entry.at, pattern) if entry.at else ""
    about = " · ".join(filter(None, (entry.who * named, when)))
    content: h.Node = _said(".words", entry.text)
    if result := entry.result:
        # The oracle's story finishes its headline's sentence.
        said = sorted(
            (*entry.details, result.story, *result.house_rules), key=lambda s: s[:1] != "…"
        )
        dice = [*map(die, result.pool, result.faces)]
        seals = [
            box(".badge", _SEALS[m], name="span", data_seal=m) for m in entry.marks if m in _SEALS
        ]
        content = (
            _said(".words", result.title + " · typed dice" * entry.typed),
            box(".row", dice, box("", result.headline, name="b"), seals, name="p"),
            [_said(".caution", each) for each in entry.claims],
            [_said(".hint", each) for each in said],
        )
    return box(
        ".told",
        box(".eyebrow", about, entry.struck and box(".badge", "Taken back", name="span"), name="p"),
        box("", content, name="del") if entry.struck else content,
        data_kind=entry.kind,
        data_outcome=result.outcome if result else None,
    )


@cached
def feed_line(session: Session, entry: Entry, face: Markup | None, offer: str = "") -> h.Node:
    whispered = WHISPER in entry.marks and h.p[h.span(".badge")["For the GM alone"]]
    return box(
        "",
        face,
        box(".stack", whispered, entry_view(session, entry, named=True, dated=False), offer),
        name="li",
        id=f"feed-{entry.id or entry.n}",
        data_testid="feed-entry",
        data_faces=",".join(map(str, entry.result.faces)) if entry.result else None,
    )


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
