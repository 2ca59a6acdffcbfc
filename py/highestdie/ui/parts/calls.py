"""The GM's side of a call: posting it, and seeing who has yet to answer."""

from dataclasses import replace
from textwrap import shorten

import htpy as h

from highestdie.core import Table
from highestdie.core import choices as read
from highestdie.core.calls import Call
from highestdie.core.events import CallWithdrawn
from highestdie.core.items import find
from highestdie.core.schema import MOST_NAME
from highestdie.core.table import Member
from highestdie.formats.envelopes import Envelope
from highestdie.formats.posts import facts_post
from highestdie.language import in_a_row, label_for, tr, translated
from highestdie.ui.kit import Form, box, w
from highestdie.ui.parts import dispatch, posting
from highestdie.ui.parts.lore import guide_for
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat, Session, delivery, href, intent, live, seats, tap, times


@intent
def show_call(session: Session, key: str) -> None:
    session.choose({"panel": "call", "call": key})
    session.focus("panel")


@intent
def withdraw(session: Session, seat: Seat, key: str) -> None:
    table = seat.holding(Table)
    call = replace(find(table.calls, key), withdrawn=True)
    event = CallWithdrawn(shorten(call.words, MOST_NAME, placeholder="…"), about=key)
    seats.change(session, seat, table.calling(call), event)
    session.choose({"panel": None, "call": None})


def _post(
    session: Session, seat: Seat, call: Call, whole: Envelope, *, reminder: bool = False
) -> str:
    table, style = seat.holding(Table), posting.style(session)
    public = whole.call or call
    who = ", ".join(
        m.character.title for m in (table.awaited(call) if reminder else table.called(call))
    )
    move, using = seat.game.moves[call.move].name, label_for(call.choices.get("using", ""))
    facts = (
        (tr("The roll"), tr("{move} with {using}", move=move, using=using) if using else move),
        (tr("Against"), translated(public.opponent)),
        (tr("At risk"), translated(public.stake)),
    )
    title = (
        tr("Still waiting for {who}", who=who)
        if reminder
        else tr("{who}: a roll, please", who=who or tr("Everyone"))
    )
    offered = SCREENS[seat.game.id].table().call_choices(call.move)
    warnings = (e.warning for e in offered if e.warning and read.flag(call.choices, e.name))
    post = facts_post(title, in_a_row(warnings), facts, style, translated(public.words))
    link = dispatch.for_a_post(session, whole, tr("Tap to roll, then post your answer"))
    return f"{post}\n{link}"


@intent
def copy_reminder(session: Session, seat: Seat, key: str) -> None:
    call = find(seat.holding(Table).calls, key)
    posting.copy(
        session, _post(session, seat, call, dispatch.message(session, seat, call), reminder=True)
    )


def carrier(form: Form) -> h.Node:
    """It decides whether a code or a post is offered first, on the GM's phone and the players'."""
    ways = ((False, tr("In person, by code")), (True, tr("On a forum, by post")))
    return form.choice(tr("How does this table play?"), "by_post", ways, "pairs")


def _how_far(session: Session, seat: Seat) -> h.Node:
    room = live.room_of(session, seat)
    if not room or not room.on or not seat.party:
        return None
    lacking = {each.id for each in delivery.lacking(session, room)}
    coming, stuck = [], []
    for each in seat.party:
        if each.key.member in lacking and delivery.carries(session, each):
            coming.append(each.state.title)
        elif each.key.member in lacking or not room.player_of(each.key.member):
            stuck.append(each.state.title)
    if stuck:
        return h.p(".stakes", dir="auto")[
            tr("It hasn't reached {stuck}. Show them this.", stuck=in_a_row(stuck))
        ]
    return w.hint(
        tr("On its way to {coming}.", coming=in_a_row(coming))
        if coming
        else tr("It is on every phone.")
    )


def sent(form: Form, call: Call) -> h.Node:
    (session, seat), table = form, form.seat.holding(Table)
    if call.answered and not table.awaited(call) and live.room_of(session, seat):
        to_the_feed = href("table", seat.key, "feed")
        return h.p[tr("Everyone has answered.")], w.link(
            tr("See how it went"), to_the_feed, "scroll-text", "strong"
        )
    whole = dispatch.message(session, seat, call)
    text = _post(session, seat, call, whole)
    as_post = (
        posting.copier(session, tr("Copy the post"), tap(posting.copy, text)),
        posting.post_field(session, text, "call-post"),
    )
    code, as_link = dispatch.code_and_link(session, seat, whole, tr("A call for a roll"))
    first, *rest = [as_post, code, as_link] if table.by_post else [code, as_link, as_post]
    all_live = bool(seat.party) and all(delivery.carries(session, each) for each in seat.party)
    return w.columns(
        (
            call.words and h.p(".spoken", dir="auto")[translated(call.words)],
            _how_far(session, seat),
            first,
        ),
        (
            rest,
            table.by_post and not all_live and carrier(form),
            w.hint(tr("The dice are sealed: rolling again gives the same ones.")),
        ),
    )


def awaited(session: Session, seat: Seat) -> h.Node:
    """Each open call of the scene in hand, with who has yet to answer and for how long."""
    table, scene = seat.holding(Table), seats.scene_in_hand(session, seat)
    elsewhere = table.city.open_scenes.keys() - {scene} if scene else ()

    def one(call: Call, members: list[Member]) -> h.Node:
        names = ", ".join(each.character.title for each in members)
        theirs = [each for each in seat.party if any(each.key.member == m.id for m in members)]
        here = [
            w.link(
                tr("Roll for {name}", name=each.state.title),
                href("roll", seat.game.id, call.move, call=call.key, **{"as": each.key}),
                "dices",
                "small",
            )
            for each in theirs
        ]
        return box(
            ".card.awaiting",
            h.p(".eyebrow")[
                tr(
                    "{name}, called {when}",
                    name=seat.game.moves[call.move].name,
                    when=times.ago(session, call.made),
                )
            ],
            call.words and h.p(dir="auto")[guide_for(session, seat).linked(call.words)],
            h.p(dir="auto")[h.b[(tr("Awaited:") + " ")], names],
            box(
                ".row.even",
                w.button(tr("Show"), tap(show_call, call.key), "qr-code", "small"),
                w.button(tr("Remind"), tap(copy_reminder, seat, call.key), "copy", "small"),
                w.button(tr("Withdraw"), tap(withdraw, seat, call.key), style="small"),
            ),
            box(".folds.inner", w.fold(f"here-{call.key}", tr("Roll it here"), w.row(here))),
            name="section",
            id=f"call-{call.key}",
            data_ticks="",
        )

    return [
        one(call, members)
        for call in reversed(table.calls)
        if call.move in seat.game.moves
        and call.scene not in elsewhere
        and (members := table.awaited(call))
    ]
