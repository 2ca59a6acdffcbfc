"""What a parcel holds, shown before anything is stored."""

from dataclasses import replace

from highestdie.core import Lists, Table
from highestdie.core.dealing import ready_character
from highestdie.formats.links import find_links
from highestdie.formats.parcels import Parcel
from highestdie.formats.records import Kind, Loose
from highestdie.games import GAMES
from highestdie.ui.pages.open import arrival, called, invitations
from highestdie.ui.parts.screens import Page
from highestdie.ui.state import Seat, Session, intent, live, tap


def on_screen(session: Session) -> Parcel:
    """The parcel from a file just opened, or else from the link in the address."""
    if held := session.held(Parcel):
        return held
    found = find_links("#/c/" + "/".join(session.route.path[1:]))
    if not found.parcels:
        raise found.problems[0]
    return next(iter(found.parcels.values()))


def arrived(session: Session) -> None:
    """An invitation offers a character, which is stored nowhere until it is accepted."""
    session.hold(parcel := on_screen(session))
    if parcel.kind is Kind.PLAY:
        called.arrived(session, parcel)
    elif isinstance(table := parcel.state, Table):
        game = GAMES[parcel.game]
        made = ready_character(
            game, table, parcel.id, session.dice, Lists(game.package, table.lists)
        )
        session.hold(invitations.Offer(replace(made, ready_made=True)))


def page(session: Session) -> Page:
    parcel = on_screen(session)
    action = tap(take) | {"data-testid": "accept"}
    if parcel.answer:
        return arrival.answer_page(session, parcel, parcel.answer, action)
    if parcel.kind is Kind.PLAY:
        return called.page(session, parcel, action)
    if isinstance(parcel.state, Table):
        return invitations.invitation_page(session, parcel, parcel.state, action, join_as)
    if isinstance(parcel.state, Loose):
        return invitations.lists_page(parcel, parcel.state, action)
    return arrival.page(session, parcel, action)


def _accepted(session: Session) -> Parcel:
    if (parcel := on_screen(session)).ticket:
        live.join(session, parcel.game, parcel.ticket)
    return parcel


@intent
def take(session: Session) -> None:
    parcel = _accepted(session)
    if parcel.answer:
        arrival.accept(session, parcel)
    elif parcel.kind is Kind.PLAY:
        called.accept(session, parcel)
    elif isinstance(parcel.state, Table):
        invitations.join(session, parcel, parcel.state)
    elif isinstance(parcel.state, Loose):
        invitations.adopt(session, parcel, parcel.state)
    else:
        arrival.accept(session, parcel)
    session.persist()


@intent
def join_as(session: Session, seat: Seat) -> None:
    if isinstance(table := (parcel := _accepted(session)).state, Table):
        invitations.join_as(session, table, parcel.id, seat)
