"""Getting people to the table: an invitation, dealt characters, and collecting theirs."""

from dataclasses import replace
from typing import NamedTuple

import htpy as h

from highestdie.core import (
    Audience,
    Character,
    Entry,
    FormatError,
    RefusedError,
    Table,
    ancestry,
    collecting,
    dealing,
)
from highestdie.core.items import find, swapped
from highestdie.core.table import Member, new_member
from highestdie.exchange.privacy import seen_by
from highestdie.formats import backups, qr
from highestdie.formats.links import find_links, write_link
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Kind, Loose
from highestdie.ui.kit import Form, box, w
from highestdie.ui.parts import downloads, handover, intake
from highestdie.ui.parts.comparing import differences
from highestdie.ui.state import Seat, Session, href, intent, seats, tap

_COLLECTED = {
    "new": "joins the party",
    "newer": "is updated",
    "same": "has not changed",
    "older": "is older than the table's copy, which stays",
}


class _Clashes(NamedTuple):
    """Collected characters that have changed both here and on their player's phone."""

    copies: tuple[Member, ...]


def invitation(session: Session, seat: Seat) -> Parcel:
    """The game and what was agreed, with the table's own lists if they leave it easy to scan."""
    table = seen_by(Audience.TABLE, seat.holding(Table))
    bare = Table(table.name, table.rules, boundaries=table.boundaries)
    parcel = Parcel(Kind.INVITATION, seat.game.id, seat.key, replace(bare, lists=table.lists))
    try:
        fits = len(session.address + write_link(parcel)) <= qr.SCANS_WELL
    except FormatError:
        fits = False
    return parcel if fits else replace(parcel, state=bare)


def _own_content(seat: Seat) -> Parcel:
    table = seen_by(Audience.TABLE, seat.holding(Table))
    return Parcel(Kind.LOOSE, seat.game.id, seat.key, Loose(table.name, lists=table.lists))


@intent
def save_file(session: Session, seat: Seat, lists: bool) -> None:
    parcel = _own_content(seat) if lists else invitation(session, seat)
    name = f"{seat.state.title} {'lists' if lists else 'invitation'}"
    downloads.download(session, name, "json", backups.write_shared(parcel))


def view(form: Form) -> h.Node:
    session = form.session
    way = session.route.params.get("way", "invite")
    ways = (("invite", "Invite"), ("deal", "Deal"), ("collect", "Collect"))
    body = {"deal": _deal, "collect": _collect}.get(way, _invite)(form)
    return w.pick_one("Three ways to seat people", "way", ways, way, "moves"), body


def _invite(form: Form) -> h.Node:
    session, seat = form.session, form.seat
    parcel = invitation(session, seat)
    offer = handover.offer(
        session, parcel, f"Join {seat.state.title}", tap(save_file, form.seat, False)
    )
    about = w.hint(
        "Whoever scans this gets a ready character, with your house rules and boundaries."
    )
    lists, caution = None, None
    if seat.holding(Table).lists:
        if not getattr(parcel.state, "lists", None):
            caution = h.p(".stakes")[
                "This code is too small for your own lists, so it makes characters from the "
                "starter ones. Deal uses yours."
            ]
        lists = w.card(
            "Your own lists",
            w.hint("This puts them on a player's phone."),
            handover.offer(
                session, _own_content(seat), "The table's lists", tap(save_file, form.seat, True)
            ),
        )
    return w.columns(w.card("", caution, offer, about), lists)


@intent
def deal(session: Session, seat: Seat, count: int) -> None:
    table = seat.holding(Table)
    lists = seats.own_lists(session, seat.game, seat)
    dealt = dealing.deal(seat.game, table, count, session.dice, lists)
    for character in dealt:
        table = table.seating(new_member(character, session.dice, session.clock()))
    seats.change(session, seat, table, Entry(f"Dealt: {', '.join(each.title for each in dealt)}."))
    session.toast = f"Dealt {count}. Tap each to hand them over."


def _deal(form: Form) -> h.Node:
    counts = range(1, dealing.MOST_DEALT + 1)
    buttons = [
        w.button(str(n), {**tap(deal, form.seat, n), "aria-label": f"Deal {n}"}) for n in counts
    ]
    members = [
        h.li(".person")[
            w.portrait(
                each.state.title,
                f"{each.holding(Character).summary}. Tap for their code.",
                href("share", each.key),
            ),
            w.button(f"Remove {each.state.title}", tap(unseat, each), "trash-2", "bare"),
        ]
        for each in form.seat.party
    ]
    about = w.hint("All different, and each with some history with another.")
    return w.columns(
        w.card("How many characters?", box(".counts", buttons), about), h.ul(".stack")[members]
    )


@intent
def unseat(session: Session, seat: Seat) -> None:
    table = seat.host.holding(Table)
    left = replace(table, party=swapped(table.party, seat.key.member, None))
    seats.play(session, seat.host, (left, f"{seat.state.title} leaves the table."))


def _parcels(text: str) -> tuple[list[Parcel], list[str]]:
    if not backups.holds_file(text):
        found = find_links(text)
        return list(found.parcels.values()), [*map(str, found.problems)]
    opened = backups.read_file(text)
    return [opened] if isinstance(opened, Parcel) else [], []


def _clashes(session: Session) -> tuple[Member, ...]:
    return held.copies if (held := session.held(_Clashes)) else ()


@intent
def collect(session: Session, given: str | bytes | None = None) -> None:
    seat = seats.find(session, session.route.part(1))
    parcels, problems = _parcels(intake.text_of(session, given))
    if not parcels:
        raise RefusedError(problems[0] if problems else "No character's link is in that.")
    table, told, copies = seat.holding(Table), [], []
    for each in parcels:
        if isinstance(each.state, seat.game.character):
            writer, now = ancestry.new_writer(session.dice), session.clock()
            copies.append(Member(each.state, writer, each.ancestry, each.changed, now, id=each.id))
        else:
            problems.append(f"{each.state.title} is not a character for {seat.game.title}.")
    clashes = {each.id: each for each in _clashes(session)}
    for copy in collecting.latest(copies):
        table, stands = collecting.collect(table, copy)
        if stands == "diverged":
            clashes[copy.id] = collecting.with_our_notes(table, copy)
        else:
            told.append(f"{copy.character.title} {_COLLECTED[stands]}.")
    if table != seat.state:
        seats.change(session, seat, table, Entry(" ".join(told)))
    session.toast, session.alert = " ".join(told), " ".join(dict.fromkeys(problems))
    session.hold(_Clashes(tuple(clashes.values())))
    if not problems:
        session.set_draft("open", "")
    session.focus("clash")


@intent
def settle(session: Session, seat: Seat, member_id: str, choice: str) -> None:
    copy, table = find(_clashes(session), member_id), seat.holding(Table)
    if choice != "ours":
        beside = new_member(copy.character, session.dice, session.clock())
        table = table.seating(beside if choice == "both" else copy)
    kept = {"both": "both copies", "theirs": "the player's copy"}.get(choice, "the table's copy")
    seats.play(session, seat, (table, f"{copy.character.title}: kept {kept}."))
    session.hold(_Clashes(swapped(_clashes(session), member_id, None)))


def _clash(form: Form, copy: Member) -> h.Node:
    ours = form.seat.holding(Table).member(copy.id)
    return h.section("#clash.card.urgent")[
        h.h2(dir="auto")[f"{copy.character.title} has changed in both places"],
        ours is not None and differences(form.seat.game, ours.character, copy.character),
        box(
            ".row.even",
            w.button("Take this copy", tap(settle, form.seat, copy.id, "theirs")),
            w.button("Keep mine", tap(settle, form.seat, copy.id, "ours")),
            w.button("Keep both", tap(settle, form.seat, copy.id, "both")),
        ),
    ]


def _collect(form: Form) -> h.Node:
    seated = ", ".join(each.character.title for each in form.seat.holding(Table).party)
    return (
        box(".stack", [_clash(form, each) for each in _clashes(form.session)[:1]]),
        intake.view(form.session, collect, "Paste a thread full of links"),
        w.hint(
            f"Seated: {seated}."
            if seated
            else "Scan one player after another. The camera stays on."
        ),
    )
