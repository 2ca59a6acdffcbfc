"""Opening a table's invitation, or its own lists."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import htpy as h

from highestdie.core import Character, RefusedError, Table
from highestdie.core.bookkeeping import ListsCopied
from highestdie.core.state import as_agreed
from highestdie.exchange.receiving import receive
from highestdie.exchange.terms import move_to_table
from highestdie.formats.envelopes import Envelope
from highestdie.formats.records import Kind, Loose
from highestdie.games import GAMES
from highestdie.language import in_a_row, tr, trn
from highestdie.ui.kit import box, w
from highestdie.ui.pages import new
from highestdie.ui.parts import teaching
from highestdie.ui.parts.screens import SCREENS, Page, banner
from highestdie.ui.state import Attributes, Seat, Session, href, seats, tap

_MOST_OFFERED = 4


class Offer(NamedTuple):
    character: Character


def _offered(session: Session) -> Character:
    if offer := session.held(Offer):
        return offer.character
    raise RefusedError(tr("Open the invitation again."))


def _own(session: Session, envelope: Envelope) -> list[Seat]:
    """Whoever played at this table last comes first."""
    here = (seats.of(each) for each in session.library.records(Kind.CHARACTER) if not each.deleted)
    own = [each for each in here if each.game.id == envelope.game]
    return sorted(
        (each for each in own if each.holding(Character).in_play),
        key=lambda each: (
            not _is_back(session, envelope, each),
            each.key != session.setting("sheet"),
        ),
    )


def _is_back(session: Session, envelope: Envelope, seat: Seat) -> bool:
    known = seats.record_of(session, seat.key).readers
    return seat.holding(Character).table == envelope.table or envelope.table in known


def _others(own: list[Seat], as_own: Callable[..., None]) -> h.Node:
    buttons = [
        w.button(tr("Join as {name}", name=each.state.title), tap(as_own, each), "user-round")
        for each in own[:_MOST_OFFERED]
    ]
    return bool(own) and w.card(
        tr("Or bring your own"),
        w.hint(tr("They take on this table's house rules and boundaries.")),
        box(".row.even", buttons),
    )


def live_note(envelope: Envelope) -> h.Node:
    return envelope.ticket is not None and w.hint(
        tr(
            "This table is live. Once you join, your sheet and rolls go to it, "
            "encrypted, through {relays}.",
            relays=in_a_row(envelope.ticket.relays) or tr("relays on the network"),
        )
    )


def invitation_page(
    session: Session,
    envelope: Envelope,
    table: Table,
    accept: Attributes,
    as_own: Callable[..., None],
) -> Page:
    screens = SCREENS[envelope.game]
    agreed = (
        (tr("House rules"), screens.game.name_rules(table.rules)),
        (tr("Kept out"), "\n".join(as_agreed(table.boundaries))),
    )
    own = _own(session, envelope)
    main = w.button(tr("Meet your character"), accept, "user-round", "primary")
    newcomer: h.Node = teaching.lessons(screens.game)
    if own and _is_back(session, envelope, own[0]):
        back = {**accept, **tap(as_own, own[0])}
        main = w.button(
            tr("Join as {name}", name=own.pop(0).state.title), back, "user-round", "primary"
        )
        afresh = {name: value for name, value in accept.items() if name != "data-testid"}
        newcomer = (
            w.hint(tr("You have played here before, so you carry on where you were.")),
            w.row(w.button(tr("Meet another character"), afresh, "user-plus")),
        )
    content = h.div(".stack", data_testid="preview")[
        banner(
            screens,
            screens.game.title,
            tr("{host} invites you to {table}", host=table.host, table=table.title)
            if table.host
            else tr("The GM invites you to {table}", table=table.title),
        ),
        live_note(envelope),
        envelope.ticket is not None
        and w.hint(tr("Lost the phone that you played on? Ask the GM for your character.")),
        bool(table.rules or table.boundaries)
        and w.card(tr("This table has agreed"), w.facts(agreed)),
        _others(own, as_own),
        newcomer,
    ]
    dock = box(".dock.row.even", main)
    return Page(table.title, (content, dock), envelope.game, "sheet")


def join(session: Session, envelope: Envelope) -> None:
    receive(session.library, envelope)
    new.begin_with(session, GAMES[envelope.game], _offered(session))
    session.go(href("new", envelope.game, meet="1"), replace=True)


def join_as(session: Session, envelope: Envelope, seat: Seat) -> None:
    receive(session.library, envelope)
    move_to_table(session.library, seats.record_of(session, seat.key), envelope.table, invited=True)
    session.go(href("sheet", seat.key), replace=True)


def lists_page(envelope: Envelope, content: Table, accept: Attributes) -> Page:
    screens = SCREENS[envelope.game]
    titles = {kind.id: kind.title for kind in screens.game.lists}
    held = tuple(
        (titles.get(key, key), trn("{count} entry", "{count} entries", len(rows)))
        for key, rows in content.lists.items()
    )
    body = h.div(".stack", data_testid="preview")[
        banner(screens, content.title, tr("A table's own lists")),
        w.card(
            "",
            w.facts(held),
            w.hint(tr("They replace these lists on this phone. Undo takes that back.")),
        ),
    ]
    dock = box(
        ".dock.row.even",
        w.link(tr("Cancel"), href("characters")),
        w.button(tr("Use these lists"), accept, "check", "primary"),
    )
    return Page(content.title, (body, dock), envelope.game, "characters")


def adopt(session: Session, envelope: Envelope, content: Table) -> None:
    seat = seats.find(session, envelope.game)
    ours = seat.holding(Loose)
    seats.change(
        session,
        seat,
        replace(ours, lists={**ours.lists, **content.lists}),
        ListsCopied(content.title),
    )
    session.go(href("tables", envelope.game), replace=True)
