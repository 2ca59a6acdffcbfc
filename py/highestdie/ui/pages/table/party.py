"""The party on the GM's screen: a card for each, and what has yet to be sent to them."""

from functools import lru_cache

import htpy as h
from markupsafe import Markup

from highestdie.core import Character, Table
from highestdie.core.lineage import joined
from highestdie.core.merging import Copy
from highestdie.core.table import Member
from highestdie.exchange import messages
from highestdie.exchange.news import label_of
from highestdie.exchange.patches import has_unconfirmed, unconfirmed
from highestdie.ui.kit import Form, box, cached, w
from highestdie.ui.parts import running
from highestdie.ui.parts.faces import portrait
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat, Session, href, live, tap


@cached
def member_card(seat: Seat, session: Session, number: int) -> h.Node:
    screens, character = SCREENS[seat.game.id], seat.holding(Character)
    line = " · ".join(filter(None, (character.player, character.summary)))
    astray = seat.table is not None and character.rules != seat.table.rules
    return box(
        ".card.member",
        portrait(seat, line),
        astray and w.hint("Plays under other house rules."),
        screens.table().member(Form(session, seat)),
        name="section",
        **screens.attributes(character),
        id=f"member-{seat.key.member}",
        data_testid="member",
        data_number=str(number),
    )


def members(session: Session, seat: Seat) -> Markup:
    party = enumerate(seat.party_apart, 1)
    return box(".members", [member_card(each, session, n) for n, each in party])


@lru_cache(maxsize=48)
def _not_sent(member: Member, _identity: int) -> str:
    since = joined(member.lineage.heard, member.sent)
    if not has_unconfirmed(member.lineage, since):
        return ""
    changed = unconfirmed(Copy(member.character, member.lineage), since)
    labels = dict.fromkeys(filter(None, (label_of(member.character, unit) for unit in changed)))
    return f"{member.character.title}: {', '.join(labels) or 'their sheet'}"


def unsent(session: Session, seat: Seat) -> h.Node:
    """What the GM has changed and not yet handed out."""
    table = seat.holding(Table)
    party = seat.party if session.is_live else ()
    carried = {each.key.member for each in party if live.carries(session, each)}
    behind = [each for each in messages.behind(table) if each.id not in carried]
    if lines := [*filter(None, (_not_sent(m, id(m)) for m in behind))]:
        sending = w.button("Send it", tap(running.open_panel, seat, "send"), "qr-code")
        return w.card(
            "Not sent yet",
            w.bullets(tuple(lines)),
            w.hint("It also goes with your next call or status post."),
            sending,
        )
    return bool(behind) and w.button(
        "Send the changes again", tap(running.open_panel, seat, "send"), "qr-code", "plain"
    )


def view(form: Form, waiting: Markup) -> h.Node:
    session, seat = form
    if not seat.holding(Table).seated:
        deal = w.link("Deal characters", href("table", seat.key, "seat", way="deal"), "dices")
        about = w.hint(
            "Nobody is here yet. Tap Invite and let everyone scan the code, or deal "
            "ready characters to hand out."
        )
        return w.card("The party", about, deal)
    return (
        members(session, seat),
        waiting,
        SCREENS[seat.game.id].table().party(form),
        running.hand_down_button(form),
    )
