"""A message from the GM: a call for a roll, changes to your sheet, or both."""

from itertools import groupby

import htpy as h

from highestdie.core import Character, Entry, RuleError
from highestdie.core.calls import Call
from highestdie.core.lore import Quarter
from highestdie.core.mentions import has_a_page
from highestdie.core.state import as_agreed, id_tag
from highestdie.core.tidings import Known
from highestdie.exchange import routing
from highestdie.exchange.receiving import receive
from highestdie.exchange.rolling import answer_to
from highestdie.exchange.terms import with_boundaries
from highestdie.formats.envelopes import Envelope
from highestdie.language import tr, translated
from highestdie.storage import landing
from highestdie.ui.kit import box, icon, outcome, w
from highestdie.ui.parts import answering, called, roller
from highestdie.ui.parts.lore import guide_for
from highestdie.ui.parts.screens import SCREENS, Page, banner
from highestdie.ui.state import Attributes, Seat, Session, asking, calling, href, known, seats
from highestdie.ui.state.asking import Roller
from highestdie.ui.state.session import Showing
from highestdie.wording.events import recap_lines, sentence
from highestdie.wording.sheets import news

_MOST_NAMED = 5


def _answer(session: Session, seat: Seat, call: Call) -> Entry | None:
    return answer_to(session.library, seats.record_of(session, seat.key), call)


def arrived(session: Session, envelope: Envelope) -> None:
    """A call that has been answered opens on its answer."""
    if not envelope.call:
        return
    asked = calling.asked_by(session, envelope, envelope.call)
    if seat := asked.seat:
        session.hold(Roller(seat.key))
        if not session.visit.showing and (entry := _answer(session, seat, envelope.call)):
            session.visit.showing = Showing(seat.key.record, entry.n)
        else:
            answering.get_ready(session, seat, asked)


def get_ready(session: Session, envelope: Envelope) -> None:
    """For the answer with the choices as they now stand."""
    if envelope.call and (asked := calling.asked_by(session, envelope, envelope.call)).seat:
        answering.get_ready(session, asking.keeper(session, asked), asked)


def _new_words(session: Session, envelope: Envelope) -> tuple[str, ...]:
    """What the GM has said, and that some character here has yet to keep."""
    events = [each for each in envelope.events if each.id]
    records = routing.addressees(session.library, envelope) if events else []
    fresh = (
        each for each in events if any(landing.adds_to(session.library, r, each) for r in records)
    )
    lines = [line for each in fresh for line in (sentence(each), *recap_lines(each))]
    return tuple(line for line, _ in groupby(lines))


def _news_of_the_city(session: Session, envelope: Envelope) -> h.Node:
    told = known.at(session, envelope.table, whole=True) if envelope.tidings else Known()
    if not envelope.tidings or not (fresh := told.news_in(envelope.tidings)):
        return None
    shown = [each for _, each in fresh.values() if each]
    names = [e.title for e in shown if has_a_page(e) and not isinstance(e, Quarter)]
    if any(isinstance(each, Quarter) for each in shown):
        names.insert(0, tr("The map"))
    names = names or [tr("Your map is brought up to date.")]
    listed = "; ".join(names[:_MOST_NAMED]) + (" …" if len(names) > _MOST_NAMED else "")
    return h.p(".since", dir="auto")[
        icon("map"), h.span[h.b[(tr("News of the city") + " ")], listed]
    ]


def _changes(session: Session, envelope: Envelope) -> tuple[h.Node, bool]:
    try:
        found = calling.updates(session, envelope)
    except RuleError as refusal:
        return w.alert(str(refusal)), False
    cards: list[h.Node] = []
    pending = False
    for seat, after in found:
        changes = tuple(
            tr("{change}, from the GM's copy", change=each)
            for each in news(seat.game, seat.state, after.state)
        )
        asked = len(after.lineage.rivals) > len(seats.copy_in(session, seat).lineage.rivals)
        pending |= after.state != seat.state or asked
        note = asked and w.hint(
            tr("You both changed something. Your sheet will ask which is right.")
        )
        if changes or asked:
            cards.append(w.card(seat.state.title, bool(changes) and w.bullets(changes), note))
    words = _new_words(session, envelope)
    if words:
        cards.append(w.card(tr("For your journal"), w.bullets(words)))
    records = routing.addressees(session.library, envelope) if envelope.boundaries else []
    if any(with_boundaries(each, envelope) is not each for each in records):
        cards.append(
            w.card(tr("What the table keeps out"), w.bullets(as_agreed(envelope.boundaries or ())))
        )
        pending = True
    if city := _news_of_the_city(session, envelope):
        cards.append(city)
        pending = True
    if envelope.parts > 1:
        cards.append(
            w.hint(
                tr(
                    "This is part {part} of {parts} from the GM. Open each one.",
                    part=envelope.part,
                    parts=envelope.parts,
                )
            )
        )
    return cards, pending or bool(words)


def _who(session: Session, envelope: Envelope, call: Call, seat: Seat) -> h.Node:
    character, offered = seat.holding(Character), calling.candidates(session, envelope, call)
    options = [(each.key, each.state.title) for each in offered]
    return (
        bool(call.who)
        and id_tag(seat.key) not in call.who
        and h.p(".stakes")[
            tr(
                "This call doesn't name {name}. If you answer, the GM will see that.",
                name=character.title,
            )
        ],
        len(offered) > 1 and w.pick_one(tr("Who answers?"), "as", options, seat.key, "moves"),
    )


def page(session: Session, envelope: Envelope, accept: Attributes) -> Page:
    screens, call = SCREENS[envelope.game], envelope.call
    changes, pending = _changes(session, envelope)
    if call is None:
        nothing = (
            not pending
            and envelope.parts == 1
            and w.card(
                "",
                h.p[
                    tr(
                        "Nothing changes: there is nothing new here for the characters on this "
                        "phone."
                    )
                ],
            )
        )
        body = box(
            ".stack",
            banner(screens, envelope.title, tr("News from the GM")),
            changes,
            nothing,
            data_testid="preview",
        )
        button = w.button(
            tr("Update mine") if pending else tr("Open my sheet"), accept, "check", "primary"
        )
        return Page(envelope.title, (body, box(".dock.row.even", button)), envelope.game, "sheet")
    title = screens.game.moves[call.move].name if call.move in screens.game.moves else tr("A call")
    if not calling.candidates(session, envelope, call):
        if fallen := routing.addressees(session.library, envelope):
            gone = called.words(
                envelope.title, call, tr("{name} is out of play.", name=fallen[0].state.title)
            )
            onward = w.link(
                tr("Open their sheet"), href("sheet", fallen[0].id), "user-round", "primary"
            )
            return Page(
                title, (banner(screens, title), gone, box(".dock.row.even", onward)), envelope.game
            )
        ways = box(
            ".row.even",
            w.link(tr("Open my character"), href("open"), "scan-line", "primary"),
            w.link(screens.make, href("new", envelope.game, call=session.route.path[-1]), "plus"),
        )
        lacking = w.card(
            tr("Your character isn't in this browser"),
            w.hint(
                tr("Open their link here, then come back to this call. The dice will be the same.")
            ),
            ways,
        )
        return Page(
            title,
            (banner(screens, title), called.words(envelope.title, call), lacking),
            envelope.game,
        )
    asked = roller.on_screen(session)
    seat = asking.keeper(session, asked)
    keep = pending and w.button(tr("Just update my sheet"), accept, "check", "plain")
    closed = calling.why_closed(session, asked)
    answered = _answer(session, seat, call)
    # Until it is answered nothing on this screen is stored, so Undo would take back something else.
    undoing = seats.find(session, seat.key) if answered else None
    if answered and asked.call and asked.call.finished:
        closed = tr("The GM has your answer.")
    links = guide_for(session, seat).links_in(translated(call.words))
    about = box(
        ".stack", called.words(envelope.title, call, closed, links), changes, data_testid="preview"
    )
    if closed:
        onward = w.button(
            tr("Update mine") if pending else tr("Open my sheet"), accept, "check", "primary"
        )
        shown = box(
            ".stack", about, answered is not None and outcome(roller.result(session, asked))
        )
        dock: h.Node = (not answered or pending) and box(".dock.row.even", onward)
        if answered and not pending:
            dock = roller.dock(session, asked, closed=True)
        return Page(
            title,
            (banner(screens, title), shown, dock),
            envelope.game,
            "sheet",
            undoing,
        )
    rolling = called.screen(session, asked, about, _who(session, envelope, call, seat), keep)
    return Page(title, rolling, envelope.game, "sheet", undoing)


def accept(session: Session, envelope: Envelope) -> None:
    received = receive(session.library, envelope)
    found = received.records or [each.key for each in calling.candidates(session, envelope, Call())]
    session.go(href("sheet", found[0]) if found else href("characters"), replace=True)
    session.alert = " ".join(received.problems)
    if envelope.parts > 1:
        session.toast = tr(
            "That was part {part} of {parts}. Open each of them once.",
            part=envelope.part,
            parts=envelope.parts,
        )
