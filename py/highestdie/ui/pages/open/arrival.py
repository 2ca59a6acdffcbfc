"""A character who arrives by link: someone new, or another copy to merge."""

from dataclasses import replace

import htpy as h
from markupsafe import Markup

from highestdie.core import Character, RefusedError, Table, keyed, merging
from highestdie.core.items import key_of
from highestdie.core.merging import Copy
from highestdie.core.state import id_tag
from highestdie.exchange import messages
from highestdie.exchange.landing import Landing
from highestdie.exchange.news import news
from highestdie.exchange.sealing import Seal
from highestdie.formats.parcels import Answer, Parcel
from highestdie.formats.records import Kind
from highestdie.storage.merging import counterpart, keep, take
from highestdie.ui.kit import box, w
from highestdie.ui.pages.open.invitations import live_note
from highestdie.ui.parts.comparing import question_card, settle
from highestdie.ui.parts.results import result_card
from highestdie.ui.parts.screens import SCREENS, Page, banner
from highestdie.ui.state import Attributes, Seat, Session, href, intent, seats, tap

_MINE, _THEIRS = "mine", "theirs"


def homes(session: Session, parcel: Parcel) -> list[Seat]:
    """Everywhere that this phone keeps the character. What is deleted comes last."""
    library = session.library
    own = counterpart(library, parcel)
    found = [(own.deleted, seats.of(own))] if own else []
    for record in library.records(Kind.TABLE):
        table = seats.of(record).holding(Table)
        if record.game == parcel.game and not record.deleted and table.member(parcel.id):
            found.append((False, seats.find(session, f"{record.id}.{parcel.id}")))
    # A player's link is meant for the table, and the GM's for the player.
    return [
        seat for _, seat in sorted(found, key=lambda f: (f[0], bool(f[1].table) == parcel.by_gm))
    ]


def _table_for(session: Session, parcel: Parcel) -> Seat | None:
    """The table on this phone that a player's link is meant for, even if they aren't seated yet."""
    tag, call = getattr(parcel.state, "table", ""), parcel.answer.call if parcel.answer else ""
    for record in session.library.records(Kind.TABLE):
        table = seats.of(record).holding(Table)
        meant = call in keyed(table.calls) or table.member(parcel.id) or tag == id_tag(record.id)
        if meant and record.game == parcel.game and not record.deleted and not parcel.by_gm:
            return seats.of(record)
    return None


def answer_page(session: Session, parcel: Parcel, answer: Answer, accept: Attributes) -> Page:
    """Anyone can read a roll. The GM can add it to the table."""
    screens, table = SCREENS[parcel.game], _table_for(session, parcel)
    entry = messages.told(parcel, answer)
    if entry.result is None:
        raise RefusedError("This link holds no roll.")
    seals = {
        Seal.SEALED: "The dice are sealed, and match their call.",
        Seal.UNMATCHED: "These are not the dice that their call sealed.",
    }
    said = [
        w.hint(each) for each in (*entry.details, *(seals[m] for m in seals if m in entry.marks))
    ]
    roll = result_card(screens, entry.result, entry.typed, said)
    if isinstance(parcel.state, Character) and (_home(session, parcel) or not table):
        return page(session, parcel, accept, roll)
    button = table and w.button(f"Add to {table.state.title}", accept, "check", "primary")
    body = box(".stack", banner(screens, parcel.state.title, "A roll"), roll, data_testid="preview")
    return Page(
        parcel.state.title, (body, button and box(".dock.row.even", button)), parcel.game, "table"
    )


def _home(session: Session, parcel: Parcel) -> Seat | None:
    found, wanted = homes(session, parcel), session.route.params.get("into")
    return next((each for each in found if each.key == wanted), found[0] if found else None)


def _choice(question: str) -> str:
    return f"q{key_of(question)}"


def _merged(session: Session, seat: Seat, parcel: Parcel) -> tuple[Copy, Copy]:
    """Our copy as it is, and as it would be with nothing answered."""
    ours = seats.copy_in(session, seat)
    return ours, merging.merge(seat.game, ours, Copy(parcel.state, parcel.lineage))


def page(session: Session, parcel: Parcel, accept: Attributes, roll: h.Node = None) -> Page:
    screens, character = SCREENS[parcel.game], parcel.state
    if not isinstance(character, Character):
        raise RefusedError("This link holds something that can't be opened here.")
    label, compared = (
        "Keep this character",
        w.hint("This is a preview. Nothing is stored until you keep it."),
    )
    if seat := _home(session, parcel):
        label, compared = _comparison(session, seat, parcel)
        label = "Add to the table" if roll and seat.table else label
    elif table := _table_for(session, parcel):
        label, compared = f"Seat at {table.state.title}", w.hint("They came by your invitation.")
    content = h.div(".stack", data_testid="preview")[
        banner(screens, character.title, character.summary),
        roll,
        compared,
        live_note(parcel),
        w.card("", w.facts((*screens.game.facts(character), ("Notes", character.notes)))),
        seat is not None
        and w.button("Keep it as a separate character", tap(keep_apart), "copy", "plain"),
    ]
    cancel = w.button("Cancel", tap(leave))
    dock = box(".dock.row.even", cancel, w.button(label, accept, "check", "primary"))
    return Page(character.title, (content, dock), parcel.game, "characters")


def _comparison(session: Session, seat: Seat, parcel: Parcel) -> tuple[str, Markup]:
    """The main button's words, and what tapping it would do."""
    ours, merged = _merged(session, seat, parcel)
    source = "the GM's copy" if parcel.by_gm else "the player's copy" if seat.table else "this copy"
    changes = tuple(f"{each}, from {source}" for each in news(seat.game, ours.state, merged.state))
    questions = [
        question_card(
            seat.game,
            merged.state,
            question,
            theirs,
            (tap(w.choose, _choice(question), _MINE), tap(w.choose, _choice(question), _THEIRS)),
            {_MINE: False, _THEIRS: True}.get(session.route.params.get(_choice(question), "")),
        )
        for question, theirs in merging.questions(merged.lineage).items()
    ]
    title = f"Seated at {seat.table.title}" if seat.table else "Already on this phone"
    if merging.has_news(ours, merged):
        label = "Update the table" if seat.table else "Update mine"
        about = "This is what changes." + " Undo takes it back." * (not seat.table)
        if questions:
            about = f"{about * bool(changes)} What you leave unanswered waits on the sheet."
    else:
        label, older = "Open the sheet", merging.is_old(ours.lineage, parcel.lineage)
        about = "Nothing changes: " + (
            "your copy is newer than this one."
            if older
            else "you already have all that is in this copy."
        )
    if seats.record_of(session, seat.key).deleted:
        label, title = "Bring them back", "You deleted this character"
    others = [
        w.button(
            f"Update {each.table.title if each.table else 'my own copy'} instead",
            tap(w.choose, "into", each.key),
            style="small",
        )
        for each in homes(session, parcel)
        if each.key != seat.key
    ]
    card = w.card(
        title, h.p[about], bool(changes) and w.bullets(changes), bool(others) and w.row(others)
    )
    return label, box(".stack", card, questions)


def accept(session: Session, parcel: Parcel) -> None:
    seat = _home(session, parcel)
    table = (seat.host if seat.table else None) if seat else _table_for(session, parcel)
    if table:
        _land(session, table, parcel)
    elif seat and isinstance(parcel.state, Character):
        _merge_into(session, seat, parcel)
    elif isinstance(parcel.state, Character):
        session.go(href("sheet", keep(session.library, parcel).id), replace=True)


def _land(session: Session, table: Seat, parcel: Parcel) -> None:
    landing = Landing(session.library, table.key)
    landing.take_in(parcel)
    member = landing.table.member(parcel.id)
    for question in merging.questions(member.lineage) if member else ():
        if way := session.route.params.get(_choice(question)):
            settle(
                session, seats.find(session, f"{table.key}.{parcel.id}"), question, way == _THEIRS
            )
    session.go(href("table", table.key), replace=True)
    session.toast = " ".join(landing.told) or "Nothing in that was new."
    session.alert = " ".join(landing.problems)


def _merge_into(session: Session, seat: Seat, parcel: Parcel) -> None:
    ours, merged = _merged(session, seat, parcel)
    for question in merging.questions(merged.lineage):
        if way := session.route.params.get(_choice(question)):
            merged = merging.answer(seat.game, merged, question, theirs=way == _THEIRS)
    record = seats.record_of(session, seat.key)
    after = replace(seats.with_copy(record, seat, merged), deleted=False)
    told = "; ".join(news(seat.game, ours.state, merged.state)) or "Updated from a link"
    changed = take(session.library, record, after, f"{seat.state.title}: {told}."[:2000])
    session.go(href("sheet", seat.key), replace=True)
    session.toast = "Updated." if changed else "Nothing in that was new."


@intent
def keep_apart(session: Session) -> None:
    if parcel := session.held(Parcel):
        library = session.library
        state = library.renamed(parcel.state, " (from link)")
        record = library.add(library.blank(parcel.kind, parcel.game, state), "Arrived by link.")
        session.go(href("sheet", record.id), replace=True)


@intent
def leave(session: Session) -> None:
    session.go(href("characters"), replace=True)
