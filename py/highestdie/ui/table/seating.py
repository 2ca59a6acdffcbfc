"""Getting people to the table: an invitation, dealt characters, and collecting theirs."""

from dataclasses import replace
from typing import NamedTuple

import htpy as h

from highestdie.core import dealing
from highestdie.core.errors import FormatError, RefusedError
from highestdie.core.journal import Entry
from highestdie.core.state import Character
from highestdie.core.table import Table, new_member
from highestdie.formats import backups, collecting, qr
from highestdie.formats.links import find_links, write_link
from highestdie.formats.parcels import Parcel, incoming_state
from highestdie.formats.records import Loose
from highestdie.ui import intake, saving, seats, sharing
from highestdie.ui import widgets as w
from highestdie.ui.comparing import differences
from highestdie.ui.forms import Form
from highestdie.ui.html import box
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.seats import Seat
from highestdie.ui.session import Session

_COLLECTED = {
    "new": "joins the party",
    "newer": "is updated",
    "same": "has not changed",
    "older": "is older than the table's copy, which stays",
}


class _Clashes(NamedTuple):
    """Collected characters that have changed both here and on their player's phone."""

    parcels: tuple[Parcel, ...]


def invitation(session: Session, seat: Seat) -> Parcel:
    """The game and what was agreed, with the table's own lists if they leave it easy to scan."""
    table = seat.holding(Table)
    bare = Table(table.name, table.rules, boundaries=table.boundaries)
    parcel = Parcel("invitation", seat.game.id, seat.record.id, replace(bare, lists=table.lists))
    try:
        fits = len(session.address + write_link(parcel)) <= qr.SCANS_WELL
    except FormatError:
        fits = False
    return parcel if fits else replace(parcel, state=bare)


def _own_content(seat: Seat) -> Parcel:
    table = seat.holding(Table)
    return Parcel("loose", seat.game.id, seat.record.id, Loose(table.name, lists=table.lists))


@intent
def save_file(session: Session, key: str, lists: bool) -> None:
    seat = seats.find(session, key)
    parcel = _own_content(seat) if lists else invitation(session, seat)
    name = f"{seat.state.title} {'lists' if lists else 'invitation'}"
    saving.download(session, name, "json", backups.write_shared(parcel))


def view(form: Form) -> h.Node:
    session = form.session
    way = session.route.params.get("way", "invite")
    ways = (("invite", "Invite"), ("deal", "Deal"), ("collect", "Collect"))
    body = {"deal": _deal, "collect": _collect}.get(way, _invite)(form)
    return w.pick_one("Three ways to seat people", "way", ways, way, "moves"), body


def _invite(form: Form) -> h.Node:
    session, seat = form.session, form.seat
    parcel = invitation(session, seat)
    offer = sharing.offer(
        session, parcel, f"Join {seat.state.title}", tap(save_file, form.key, False)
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
            sharing.offer(
                session, _own_content(seat), "The table's lists", tap(save_file, form.key, True)
            ),
        )
    return w.columns(w.card("", caution, offer, about), lists)


@intent
def deal(session: Session, key: str, count: int) -> None:
    seat = seats.find(session, key)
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
        w.button(str(n), {**tap(deal, form.key, n), "aria-label": f"Deal {n}"}) for n in counts
    ]
    members = [
        h.li(".person")[
            w.portrait(
                each.state.title,
                f"{each.holding(Character).summary}. Tap for their code.",
                href("share", each.key),
            ),
            w.button(f"Remove {each.state.title}", tap(unseat, each.key), "trash-2", "bare"),
        ]
        for each in seats.party(form.seat)
    ]
    about = w.hint("All different, and each with some history with another.")
    return w.columns(
        w.card("How many characters?", box(".counts", buttons), about), h.ul(".stack")[members]
    )


@intent
def unseat(session: Session, key: str) -> None:
    leaving = seats.find(session, key)
    table = seats.of(leaving.record).holding(Table)
    party = tuple(each for each in table.party if each is not leaving.member)
    session.toast = f"{leaving.state.title} leaves the table."
    seats.change(
        session, seats.of(leaving.record), replace(table, party=party), Entry(session.toast)
    )


def _parcels(text: str) -> tuple[list[Parcel], list[str]]:
    if not backups.holds_file(text):
        found = find_links(text)
        return list(found.parcels.values()), found.problems
    opened = backups.read_file(text)
    return [opened] if isinstance(opened, Parcel) else [], []


def _clashes(session: Session) -> tuple[Parcel, ...]:
    return session.inbox.parcels if isinstance(session.inbox, _Clashes) else ()


@intent
def collect(session: Session, given: str | bytes | None = None) -> None:
    seat = seats.find(session, session.route.part(1))
    parcels, problems = _parcels(intake.text_of(session, given))
    if not parcels:
        raise RefusedError(problems[0] if problems else "No character's link is in that.")
    table, told = seat.holding(Table), []
    clashes = {each.id: each for each in _clashes(session)}
    for parcel in collecting.latest(parcels):
        stands = collecting.standing(table, parcel)
        if (parcel.kind, parcel.game) != ("character", seat.game.id):
            problems.append(f"{parcel.state.title} is not a character for {seat.game.title}.")
        elif stands == "diverged":
            clashes[parcel.id] = parcel
        else:
            if stands != "older":
                table = collecting.take(table, parcel, session.dice, session.clock())
            told.append(f"{parcel.state.title} {_COLLECTED[stands]}.")
    if table != seat.state:
        seats.change(session, seat, table, Entry(" ".join(told)))
    session.toast, session.alert = " ".join(told), " ".join(dict.fromkeys(problems))
    session.inbox = _Clashes(tuple(clashes.values()))
    if not problems:
        session.set_draft("open", "")
    session.ask("focus", "clash")


@intent
def settle(session: Session, key: str, choice: str) -> None:
    seat, (parcel, *rest) = seats.find(session, key), _clashes(session)
    table, now = seat.holding(Table), session.clock()
    if choice == "both" and isinstance(parcel.state, Character):
        table = table.seating(new_member(parcel.state, session.dice, now))
    elif choice == "theirs":
        table = collecting.take(table, parcel, session.dice, now)
    kept = {"both": "both copies", "theirs": "the player's copy"}.get(choice, "the table's copy")
    session.toast = f"{parcel.state.title}: kept {kept}."
    seats.change(session, seat, table, Entry(session.toast))
    session.inbox = _Clashes(tuple(rest))


def _clash(form: Form, parcel: Parcel) -> h.Node:
    ours = form.seat.holding(Table).member(parcel.id)
    return h.section("#clash.card.urgent")[
        h.h2(dir="auto")[f"{parcel.state.title} has changed in both places"],
        ours is not None
        and differences(form.seat.game, ours.character, incoming_state(parcel, ours.character)),
        box(
            ".row.even",
            w.button("Take this copy", tap(settle, form.key, "theirs")),
            w.button("Keep mine", tap(settle, form.key, "ours")),
            w.button("Keep both", tap(settle, form.key, "both")),
        ),
    ]


def _collect(form: Form) -> h.Node:
    seated = ", ".join(each.character.title for each in form.seat.holding(Table).party)
    return (
        box(".stack", [_clash(form, parcel) for parcel in _clashes(form.session)[:1]]),
        intake.view(form.session, collect, "Paste a thread full of links"),
        w.hint(
            f"Seated: {seated}."
            if seated
            else "Scan one player after another. The camera stays on."
        ),
    )
