"""A message from the GM: a call for a roll, changes to your sheet, or both."""

import htpy as h

from highestdie.core import Character, RuleError
from highestdie.core.calls import Call
from highestdie.core.state import id_tag
from highestdie.exchange.news import news
from highestdie.formats.parcels import Parcel
from highestdie.ui.kit import box, outcome, w
from highestdie.ui.parts import answering, roller
from highestdie.ui.parts.faces import portrait
from highestdie.ui.parts.screens import SCREENS, Page, banner
from highestdie.ui.state import Attributes, Seat, Session, asking, calling, href, seats
from highestdie.ui.state.asking import Roller
from highestdie.ui.state.session import Showing


def arrived(session: Session, parcel: Parcel) -> None:
    """A call that has been answered opens on its answer."""
    if parcel.call and (seat := calling.asked_by(session, parcel, parcel.call).seat):
        session.hold(Roller(seat.key))
        if not session.visit.showing and (entry := answering.earlier(session, seat, parcel.call)):
            session.visit.showing = Showing(seat.key.record, entry.n)


def _changes(session: Session, parcel: Parcel) -> tuple[h.Node, bool]:
    try:
        found = calling.updates(session, parcel)
    except RuleError as refusal:
        return w.alert(str(refusal)), False
    cards, pending = [], False
    for seat, after in found:
        told = tuple(
            f"{each}, from the GM's copy" for each in news(seat.game, seat.state, after.state)
        )
        asked = len(after.lineage.rivals) > len(seats.copy_in(session, seat).lineage.rivals)
        pending |= after.state != seat.state or asked
        note = asked and w.hint("You both changed something. Your sheet will ask which is right.")
        if told or asked:
            cards.append(w.card(seat.state.title, bool(told) and w.bullets(told), note))
    return cards, pending


def _words(parcel: Parcel, call: Call) -> h.Node:
    facts = (("Against", call.opponent), ("At stake", call.stake))
    return w.card(
        "",
        h.p(".eyebrow")[f"The GM of {parcel.state.title} calls for a roll"],
        call.words and h.p(".spoken", dir="auto")[call.words],
        bool(call.opponent or call.stake) and w.facts(facts),
        call.withdrawn and h.p(".stakes")["The GM has withdrawn this call."],
    )


def _who(session: Session, parcel: Parcel, call: Call, seat: Seat) -> h.Node:
    character, offered = seat.holding(Character), calling.candidates(session, parcel, call)
    options = [(each.key, each.state.title) for each in offered]
    return (
        box(".person", portrait(seat)),
        bool(call.who)
        and id_tag(seat.key) not in call.who
        and h.p(".stakes")[
            f"This call doesn't name {character.title}. If you answer, the GM will see that."
        ],
        len(offered) > 1 and w.pick_one("Who answers?", "as", options, seat.key, "moves"),
    )


def page(session: Session, parcel: Parcel, accept: Attributes) -> Page:
    screens, call = SCREENS[parcel.game], parcel.call
    changes, pending = _changes(session, parcel)
    if call is None:
        nothing = not pending and w.card(
            "", h.p["Nothing changes: there is nothing new here for the characters on this phone."]
        )
        body = box(
            ".stack",
            banner(screens, parcel.state.title, "News from the GM"),
            changes,
            nothing,
            data_testid="preview",
        )
        button = w.button("Update mine" if pending else "Open my sheet", accept, "check", "primary")
        return Page(parcel.state.title, (body, box(".dock.row.even", button)), parcel.game, "sheet")
    title = screens.game.moves[call.move].name if call.move in screens.game.moves else "A call"
    if not calling.candidates(session, parcel, call):
        ways = box(
            ".row.even",
            w.link("Open my character", href("open"), "scan-line", "primary"),
            w.link(screens.make, href("new", parcel.game), "plus"),
        )
        lacking = w.card(
            "Your character isn't in this browser",
            w.hint("Open their link here, then come back to this call. The dice will be the same."),
            ways,
        )
        return Page(title, (banner(screens, title), _words(parcel, call), lacking), parcel.game)
    asked = roller.on_screen(session)
    seat, result = asking.keeper(session, asked), roller.result(session, asked)
    sealing = w.hint(
        "These dice are sealed: they come out the same on any phone, however often you roll."
    )
    keep = pending and w.button("Just update my sheet", accept, "check", "plain")
    about = box(".stack", _words(parcel, call), changes, data_testid="preview")
    first = (about, outcome(result), _who(session, parcel, call, seat))
    columns = w.columns(
        first, (box("#choices.stack", roller.choices(session, asked)), sealing, keep)
    )
    line = f"{seat.state.title}: {asked.roll.title}"
    return Page(
        title,
        (banner(screens, title, line), columns, roller.dock(session, asked.roll)),
        parcel.game,
        "sheet",
        seats.find(session, seat.key),
    )


def accept(session: Session, parcel: Parcel) -> None:
    named = [each.seat for each in calling.updates(session, parcel)]
    found = named or calling.candidates(session, parcel, Call())
    calling.take_updates(session, parcel)
    session.go(href("sheet", found[0].key) if found else href("characters"), replace=True)
