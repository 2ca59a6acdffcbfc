"""The party on the GM's screen: a card for each, and what has yet to reach them."""

import htpy as h
from markupsafe import Markup

from highestdie.core import Character, Table
from highestdie.core.copies import Copy
from highestdie.core.episode_events import Recapped
from highestdie.core.events import Amendment, CallWithdrawn
from highestdie.core.readers import Reader
from highestdie.core.remembering import by_identity
from highestdie.core.table import Member
from highestdie.core.throwing import Ruled
from highestdie.exchange import knowing, owing
from highestdie.exchange.patches import has_unconfirmed, unconfirmed
from highestdie.formats.records import Record
from highestdie.language import tr
from highestdie.ui.kit import Form, box, cached, w
from highestdie.ui.parts import running
from highestdie.ui.parts.emblems import portrait
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat, Session, delivery, href, seats, tap
from highestdie.wording.sheets import label_of

_OWED = {
    Recapped: tr("the recap"),
    CallWithdrawn: tr("a withdrawn call"),
    Amendment: tr("what was taken back"),
    Ruled: tr("your ruling"),
}


@cached
def member_card(seat: Seat, session: Session, number: int, emblem: int) -> h.Node:
    screens, character = SCREENS[seat.game.id], seat.holding(Character)
    line = " · ".join(filter(None, (character.player, character.summary)))
    astray = seat.table is not None and character.rules != seat.table.rules
    return box(
        ".card.member",
        portrait(seat, line, number=emblem),
        astray and w.hint(tr("Plays under other house rules.")),
        screens.table().member(Form(session, seat)),
        name="section",
        **screens.attributes(character),
        id=f"member-{seat.key.member}",
        data_testid="member",
        data_number=str(number),
    )


def members(session: Session, seat: Seat) -> Markup:
    party, emblems = enumerate(seat.party_apart, 1), seat.holding(Table).emblems
    cards = [member_card(each, session, n, emblems[each.key.member]) for n, each in party]
    return box(f".members.of-{len(cards)}{'.many' if len(cards) > 4 else ''}", cards)


@by_identity(most=48)
def _changed_fields(member: Member, reader: Reader) -> tuple[str, ...]:
    if not has_unconfirmed(member.lineage, reader.heard):
        return ()
    changed = unconfirmed(Copy(member.character, member.lineage), reader.heard)
    labels = dict.fromkeys(filter(None, (label_of(member.character, unit) for unit in changed)))
    return tuple(labels) or (tr("their sheet"),)


def _what_is_owed(session: Session, record: Record, member: Member) -> str:
    events = owing.owed_to(session.library, record, [member.id], 10)
    kinds = (
        next((words for kind, words in _OWED.items() if isinstance(e, kind)), tr("your words"))
        for e in events
    )
    fields = _changed_fields(member, record.reader(member.id))
    return f"{member.character.title}: {', '.join(dict.fromkeys((*fields, *kinds)))}"


def still_to_reach(session: Session, seat: Seat) -> h.Node:
    """Handing it out is no proof that it arrived, so only a player's own message ends this."""
    record, party = seats.record_of(session, seat.key), seat.party if session.is_live else ()
    carried = {each.key.member for each in party if delivery.carries(session, each)}
    waiting = [each for each in owing.still_owed(record) if each.id not in carried]
    unaware = seat.holding(Table).unaware_of_boundaries(record.id)
    names = ", ".join(each.character.title for each in unaware if each.id not in carried)
    owed = [_what_is_owed(session, record, each) for each in waiting]
    uninformed = knowing.uninformed(record, seat.holding(Table).seated)
    if behind := ", ".join(each.character.title for each in uninformed if each.id not in carried):
        owed.append(tr("{behind}: news of the city", behind=behind))
    changes = bool(owed) and (
        w.bullets(tuple(owed)),
        w.button(tr("Send it"), tap(running.open_panel, "send"), "qr-code"),
        w.hint(tr("It goes with each call and status post, until they answer.")),
    )
    boundaries = names and (
        w.bullets((tr("{names}: the boundaries", names=names),)),
        w.button(tr("Show them the boundaries"), tap(running.open_panel, "boundaries"), "hand"),
    )
    return bool(changes or boundaries) and w.card(tr("Still to reach them"), changes, boundaries)


def view(form: Form) -> h.Node:
    session, seat = form
    if seat.holding(Table).seated:
        return members(session, seat)
    deal = w.link(tr("Deal characters"), href("table", seat.key, "seat", way="deal"), "dices")
    about = w.hint(
        tr(
            "Nobody is here yet. Tap Invite and let everyone scan the code, or deal "
            "ready characters to hand out."
        )
    )
    return w.card(tr("The party"), about, deal)


def for_all(form: Form, waiting: h.Node) -> h.Node:
    """What concerns the whole party."""
    return bool(form.seat.holding(Table).seated) and (
        waiting,
        SCREENS[form.seat.game.id].table().party(form),
        running.hand_down_button(form),
    )
