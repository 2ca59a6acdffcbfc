"""What an envelope holds, shown before anything is stored."""

from dataclasses import replace

from highestdie.core import Lists
from highestdie.core.dealing import ready_character
from highestdie.formats.envelopes import Envelope
from highestdie.formats.links import find_links, write_link
from highestdie.formats.records import Kind
from highestdie.games import GAMES
from highestdie.ui.pages.open import arrival, called, invitations
from highestdie.ui.parts.screens import Page
from highestdie.ui.state import Seat, Session, intent, live, tap


def on_screen(session: Session) -> Envelope:
    """The envelope from a file just opened, or else from the link in the address."""
    if held := session.held(Envelope):
        return held
    found = find_links("#/c/" + "/".join(session.route.path[1:]))
    if not found.envelopes:
        raise found.problems[0]
    return next(iter(found.envelopes.values()))


def arrived(session: Session) -> None:
    """An invitation offers a character, which is stored nowhere until it is accepted."""
    session.hold(envelope := on_screen(session))
    if envelope.ticket and envelope.ticket.watching:
        session.go(write_link(envelope).replace("#/c/", "#/screen/"), replace=True)
    elif envelope.terms and envelope.kind is Kind.PLAY:
        called.arrived(session, envelope)
    elif (table := envelope.terms) and envelope.kind is Kind.INVITATION:
        game = GAMES[envelope.game]
        made = ready_character(
            game, table, envelope.table, session.dice, Lists(game.package, table.lists)
        )
        session.hold(invitations.Offer(replace(made, ready_made=True)))


def tapped(session: Session) -> None:
    if (envelope := session.held(Envelope)) and not session.visit.showing:
        called.get_ready(session, envelope)


def page(session: Session) -> Page:
    envelope = on_screen(session)
    action = tap(accept) | {"data-testid": "accept"}
    if not (terms := envelope.terms):
        if envelope.throw:
            return arrival.answer_page(session, envelope, envelope.throw, action)
        if envelope.events and not envelope.character:
            return arrival.news_page(session, envelope, action)
        return arrival.page(session, envelope, action)
    if envelope.kind is Kind.INVITATION:
        return invitations.invitation_page(session, envelope, terms, action, join_as)
    if envelope.kind is Kind.LOOSE:
        return invitations.lists_page(envelope, terms, action)
    return called.page(session, envelope, action)


def _accepted(session: Session) -> Envelope:
    if (envelope := on_screen(session)).ticket:
        live.join(session, envelope.game, envelope.ticket)
    return envelope


@intent
def accept(session: Session) -> None:
    envelope = _accepted(session)
    if not envelope.terms:
        arrival.accept(session, envelope)
    elif envelope.kind is Kind.INVITATION:
        invitations.join(session, envelope)
    elif envelope.kind is Kind.LOOSE:
        invitations.adopt(session, envelope, envelope.terms)
    else:
        called.accept(session, envelope)
    session.persist()


@intent
def join_as(session: Session, seat: Seat) -> None:
    invitations.join_as(session, _accepted(session), seat)
