"""Opening a table's invitation, or its own lists."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import htpy as h

from highestdie.core import Character, Entry, RefusedError, Table
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Kind, Loose
from highestdie.games import GAMES
from highestdie.ui.kit import box, w
from highestdie.ui.pages import new
from highestdie.ui.parts import teaching
from highestdie.ui.parts.screens import SCREENS, Page, banner
from highestdie.ui.state import Attributes, Seat, Session, calling, href, seats, tap

_MOST_OFFERED = 4


class Offer(NamedTuple):
    character: Character


def _offered(session: Session) -> Character:
    if offer := session.held(Offer):
        return offer.character
    raise RefusedError("Open the invitation again.")


def _own_characters(session: Session, game_id: str, as_own: Callable[..., None]) -> h.Node:
    here = (seats.of(each) for each in session.library.records(Kind.CHARACTER) if not each.deleted)
    own = [each for each in here if each.game.id == game_id and each.holding(Character).in_play]
    buttons = [
        w.button(f"Join as {each.state.title}", tap(as_own, each), "user-round")
        for each in own[:_MOST_OFFERED]
    ]
    return bool(own) and w.card(
        "Or bring your own",
        w.hint("They take on this table's house rules and boundaries."),
        box(".row.even", buttons),
    )


def live_note(parcel: Parcel) -> h.Node:
    return parcel.ticket is not None and w.hint(
        "This table is live. Once you join, your sheet and rolls go to it, encrypted, through "
        f"{', '.join(parcel.ticket.relays) or 'relays on the network'}."
    )


def invitation_page(
    session: Session,
    parcel: Parcel,
    table: Table,
    accept: Attributes,
    as_own: Callable[..., None],
) -> Page:
    screens = SCREENS[parcel.game]
    agreed = (
        ("House rules", screens.game.name_rules(table.rules)),
        ("Kept out", "\n".join(table.boundaries)),
    )
    content = h.div(".stack", data_testid="preview")[
        banner(
            screens, screens.game.title, f"{table.host or 'The GM'} invites you to {table.title}"
        ),
        h.p[screens.game.pitch],
        live_note(parcel),
        bool(table.rules or table.boundaries) and w.card("This table has agreed", w.facts(agreed)),
        _own_characters(session, parcel.game, as_own),
        teaching.lessons(screens.game),
        w.hint("A character is ready for you. You need no account, and no more rules than these."),
    ]
    dock = box(".dock.row.even", w.button("Meet your character", accept, "user-round", "primary"))
    return Page(table.title, (content, dock), parcel.game, "sheet")


def join(session: Session, parcel: Parcel, table: Table) -> None:
    calling.remember_carrier(session, parcel.game, table)
    new.begin_with(session, GAMES[parcel.game], _offered(session))
    session.go(href("new", parcel.game, meet="1"), replace=True)


def join_as(session: Session, table: Table, table_id: str, seat: Seat) -> None:
    if (seated := seat.holding(Character).playing_at(table, table_id)) != seat.state:
        seats.change(session, seat, seated, Entry(f"Joined {table.title}.", private=True))
    calling.remember_carrier(session, seat.game.id, table)
    session.go(href("sheet", seat.key), replace=True)


def lists_page(parcel: Parcel, content: Loose, accept: Attributes) -> Page:
    screens = SCREENS[parcel.game]
    titles = {kind.id: kind.title for kind in screens.game.lists}
    held = tuple(
        (titles.get(key, key), "1 entry" if len(rows) == 1 else f"{len(rows)} entries")
        for key, rows in content.lists.items()
    )
    body = h.div(".stack", data_testid="preview")[
        banner(screens, content.title, "A table's own lists"),
        w.card(
            "",
            w.facts(held),
            w.hint("They replace these lists on this phone. Undo takes that back."),
        ),
    ]
    dock = box(
        ".dock.row.even",
        w.link("Cancel", href("characters")),
        w.button("Use these lists", accept, "check", "primary"),
    )
    return Page(content.title, (body, dock), parcel.game, "characters")


def adopt(session: Session, parcel: Parcel, content: Loose) -> None:
    seat = seats.find(session, parcel.game)
    ours = seat.holding(Loose)
    told = f"Took the lists of {content.title}."
    seats.change(session, seat, replace(ours, lists={**ours.lists, **content.lists}), Entry(told))
    session.go(href("tables", parcel.game), replace=True)
