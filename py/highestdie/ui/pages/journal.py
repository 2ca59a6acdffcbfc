"""A journal, a screenful at a time."""

import re
from itertools import islice

import htpy as h

from highestdie.core.journal import Entry
from highestdie.formats.stories import write_story
from highestdie.ui import posting, saving, seats, times
from highestdie.ui import widgets as w
from highestdie.ui.entries import entry_view, note_form, scene_form
from highestdie.ui.games import SCREENS
from highestdie.ui.intents import intent, tap, typing
from highestdie.ui.screens import Page, banner
from highestdie.ui.session import Session
from highestdie.ui.sheets import sheet_page, table_page

SCREENFUL = 20


def page(session: Session) -> Page:
    seat = seats.find(session, session.route.part(1))
    record, params = seat.record, session.route.params
    before = int(params["before"]) if re.fullmatch(r"\d{1,9}", params.get("before", "")) else None
    words = params.get("q", "")
    found = list(islice(session.library.entries(record, before, words), SCREENFUL + 1))
    run = _run(session, record.entries)

    rows = [_row(session, each, run, record.kind != "character") for each in found[:SCREENFUL]]
    nothing = "No entry has all of those words." if words else "Rolls and changes appear here."
    paging = w.row(
        before is not None and w.button("Newest", tap(turn_to, None)),
        len(found) > SCREENFUL and w.button("Older", tap(turn_to, str(found[-2].n))),
    )
    tools = w.card(
        "",
        note_form(session, seat.key),
        w.text_field("Search the journal", words, typing(search), id="search", type="search"),
        w.hint("To copy entries as a post, tick the first and the last."),
        w.fold(
            "more",
            "Scenes and export",
            scene_form(session, record.id),
            w.button("Export as Markdown", tap(export, record.id), "download"),
        ),
    )
    listed = h.ol("#at-entries.card.journal")[rows] if rows else h.p(".empty")[nothing]
    dock = (
        bool(run)
        and h.div(".dock.row.spread")[
            posting.entries_copier(session, record.id, run[0], run[-1]),
            w.button(f"Clear the {len(run)} ticked", tap(w.choose, "run", None), "x", "bare"),
        ]
    )
    body = (w.columns(tools, (listed, paging)), dock)
    if seat.key != record.id or record.kind == "character":
        return sheet_page(seat, "journal", body)
    if record.kind == "table":
        return table_page(seat, "journal", body)
    top = banner(SCREENS[record.game], "Journal", record.state.title)
    return Page("Journal", (top, body), record.game, "characters", record)


def _run(session: Session, end: int) -> range:
    """The ticked entries."""
    ends = re.fullmatch(r"(\d{1,9}),(\d{1,9})", session.route.params.get("run", ""))
    return range(int(ends[1]), min(int(ends[2]) + 1, end)) if ends else range(0)


@intent
def export(session: Session, key: str) -> None:
    record = seats.find(session, key).record
    entries = list(session.library.entries(record))[::-1]
    story = write_story(
        record.state.title, entries, lambda at: times.local(session, at, "%d %B %Y")
    )
    saving.download(session, record.state.title, "md", story)


@intent
def search(session: Session, words: str) -> None:
    session.choose({"q": words or None, "before": None})


@intent
def turn_to(session: Session, before: str | None) -> None:
    session.choose({"before": before})
    session.ask("focus", "at-entries")


@intent
def tick(session: Session, n: int) -> None:
    """Start a run, stretch it to an entry, or untick from inside it."""
    run = _run(session, 10**9)
    ends = (n, n) if not run or n in run else (min(n, run[0]), max(n, run[-1]))
    session.choose({"run": None if list(run[:2]) == [n] else "{},{}".format(*ends)})


def _row(session: Session, entry: Entry, run: range, named: bool) -> h.Node:
    action = {**tap(tick, entry.n), "aria-pressed": str(entry.n in run).lower()}
    return h.li(id=f"entry-{entry.n}")[
        entry_view(session, entry, named=named),
        w.button(f"Tick entry {entry.n + 1}", action, "check", "bare tick"),
    ]
