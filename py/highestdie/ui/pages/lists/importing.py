"""Importing a list from a file or a paste, with a preview first."""

import htpy as h

from highestdie.formats import list_files
from highestdie.formats.list_files import Imported
from highestdie.formats.text import read_text
from highestdie.ui.kit import w
from highestdie.ui.pages.lists.holder import here, holder, open_kind, row_view, rows_of, store
from highestdie.ui.state import Session, intent, submit, tap, typing


def importer(session: Session) -> h.Node:
    return w.card(
        "Bring your own",
        w.hint("A CSV or TSV file with a header row, or pasted text. You see a preview first."),
        w.file_field("Choose a file", typing(read_file), list_files.MOST_BYTES, "table-file"),
        h.form(".stack", submit(read_pasted))[
            w.draft_field(session, "Or paste it here", "list", 3),
            w.button("Preview", {"type": "submit"}),
        ],
    )


@intent
def read_file(session: Session, data: bytes) -> None:
    _read(session, read_text(data, list_files.MOST_BYTES))


@intent
def read_pasted(session: Session) -> None:
    _read(session, session.draft("list"))


def _read(session: Session, text: str) -> None:
    session.hold(list_files.read_list(text, holder(session).game.lists, open_kind(session)))
    session.focus("import")


def preview(found: Imported, held: int) -> h.Node:
    kind, count = found.kind, len(found.rows)
    rows = (h.li(data_testid="table-row")[row_view(kind, kind.cells(row))] for row in found.rows)
    problems = [*found.problems[:200], *["And more after those."] * (len(found.problems) > 200)]
    unused = (
        f"Columns left out: {', '.join(found.ignored)[:300]}. "
        f"This list reads: {', '.join(kind.columns)}."
    )
    replaces = f"Add these to the {held:,} in the list, or use these in their place."
    return (
        h.section("#import.card")[
            h.h2[f"{kind.title}: {count} found"],
            bool(found.passed_over)
            and h.p[f"Lines of other text passed over: {found.passed_over}."],
            bool(found.ignored) and h.p(".stakes")[unused],
            w.hint("Slots left empty keep what they hold now." if kind.slot else replaces),
            bool(problems) and w.alert("These lines can't be read:", w.bullets(tuple(problems))),
            h.ol(".rows")[rows],
        ],
        h.div(".dock.row.even")[
            w.button("Cancel", tap(w.let_go)),
            bool(count) and not kind.slot and w.button("Add to the list", tap(accept, True)),
            bool(count) and w.button("Use these", tap(accept, False), "check", "primary"),
        ],
    )


@intent
def accept(session: Session, add: bool) -> None:
    if found := session.held(Imported):
        rows = list_files.merged(found.kind, rows_of(session, found.kind), found.rows, add)
        store(session, found.kind, rows, f"imported {len(found.rows)}.")
        session.set_draft("list", "")
        session.go(here(session, found.kind.id))
