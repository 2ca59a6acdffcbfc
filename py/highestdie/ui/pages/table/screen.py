"""The one screen that a GM runs from."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from highestdie.core import Character, Table, keyed
from highestdie.core.lineage import joined
from highestdie.core.merging import Copy
from highestdie.core.table import Member
from highestdie.exchange import messages
from highestdie.exchange.news import label_of
from highestdie.exchange.patches import has_unconfirmed, unconfirmed
from highestdie.ui.kit import Form, Icon, box, cached, icon, w
from highestdie.ui.kit.html import render
from highestdie.ui.pages.table import episode, feed, going_live, seating
from highestdie.ui.parts import calls, handover, intake, posting, running
from highestdie.ui.parts.faces import portrait
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat, Session, href, intent, live, tap

_KEYS = (
    "C calls for a roll, I invites, T takes in posts, N writes a note, P pauses, U undoes, 1 "
    "to 9 open a sheet."
)


@intent
def open_panel(session: Session, seat: Seat, panel: str) -> None:
    if panel == "send":
        running.mark_sent(session, seat, seat.holding(Table).seated)
    session.drop(intake.Scanning)
    session.choose({"panel": panel or None, "call": None})
    session.focus("panel")


@cached
def _head(seat: Seat) -> h.Node:
    def opener(label: str, panel: str, glyph: Icon, key: str) -> Markup:
        return w.button(
            label, tap(open_panel, seat, panel) | {"data-testid": panel, "data-key": key}, glyph
        )

    table = seat.holding(Table)
    calling_it = tap(calls.open_call, seat, "", "") | {"data-testid": "call", "data-key": "c"}
    agreed = w.button(
        f"Boundaries ({len(table.boundaries)})",
        tap(open_panel, seat, "boundaries"),
        "hand",
        "small",
    )
    pause = h.a(
        ".button.small.pause", href=href("safety", "pause", **{"as": seat.key}), data_key="p"
    )[icon("pause"), "Pause"]
    return h.header(".gm-head")[
        h.h1(tabindex="-1", dir="auto")[table.title],
        h.div(".row.safe")[agreed, pause],
        h.div(".row.even.acts")[
            opener("Invite", "invite", "user-plus", "i"),
            opener("Collect", "collect", "scan-line", "t"),
            w.button("Call for a roll", calling_it, "megaphone", "strong"),
        ],
    ]


def _sending(form: Form) -> h.Node:
    session, seat = form
    url, omitted = calls.link(session, seat, None)
    about = w.hint(
        "One link for the whole party. Each phone takes only its own character's changes."
    )
    post = posting.copier(session, "Copy a status post", tap(running.copy_status, seat))
    return w.columns(
        handover.offer_link(session, url, "Changes to your sheets"),
        (about, calls.left_out(seat, omitted), post),
    )


def _boundaries(form: Form) -> h.Node:
    listed = w.bullets(form.seat.state.boundaries, "Nothing has been ruled out yet.")
    return listed, w.link(
        "Pass the phone round", href("table", form.seat.key, "boundaries"), "hand"
    )


def _panel(form: Form) -> h.Node:
    params = form.session.route.params
    call = keyed(form.seat.holding(Table).calls).get(params.get("call", ""))
    panels: dict[str, tuple[str, Callable[[Form], h.Node]]] = {
        "invite": ("Invite players", seating.invite),
        "collect": ("Take in sheets and answers", seating.collect_view),
        "send": ("Send what has changed", _sending),
        "live": ("The live table", going_live.panel),
        "boundaries": ("What we agreed", _boundaries),
    }
    if call and call.move in form.seat.game.moves:
        panels["call"] = ("Call for a roll", lambda form: calls.editor(form, call))
    if params.get("panel") not in panels:
        return None
    title, view = panels[params["panel"]]
    top = box(
        ".line",
        w.subheading(title),
        w.button("Done", tap(open_panel, form.seat, "") | {"data-key": "Escape"}, "check", "small"),
    )
    return box("#panel.card", top, view(form), name="section")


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


def _unsent(session: Session, seat: Seat) -> h.Node:
    """What the GM has changed and not yet handed out."""
    table = seat.holding(Table)
    party = seat.party if session.is_live else ()
    carried = {each.key.member for each in party if live.carries(session, each)}
    behind = [each for each in messages.behind(table) if each.id not in carried]
    if lines := [*filter(None, (_not_sent(m, id(m)) for m in behind))]:
        sending = w.button("Send it", tap(open_panel, seat, "send"), "qr-code")
        return w.card(
            "Not sent yet",
            w.bullets(tuple(lines)),
            w.hint("It also goes with your next call or status post."),
            sending,
        )
    return bool(behind) and w.button(
        "Send the changes again", tap(open_panel, seat, "send"), "qr-code", "plain"
    )


def _party(form: Form, unsent: Markup) -> h.Node:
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
        unsent,
        SCREENS[seat.game.id].table().party(form),
        running.hand_down_button(form),
    )


@cached
def _opponents(form: Form) -> h.Node:
    return SCREENS[form.seat.game.id].table().opponents(form)


def apart_from_party(form: Form) -> Form:
    """For a view that shows nothing of the party or the calls, and so is kept when they change."""
    table = replace(form.seat.holding(Table), party=(), calls=())
    return Form(form.session, form.seat._replace(state=table, table=table))


_last: list[tuple[object, object, Markup, Markup]] = []


def _what_follows(form: Form, scene: Form) -> tuple[Markup, Markup, h.Node]:
    """A mark on a card is painted first, and the feed and the unsent changes a moment later."""
    (session, seat), table = form, form.seat.holding(Table)
    same = (id(session.visit), session.route, scene, table.calls)
    for was, party, unsent, lines in _last:
        if session.hurried and was == same and party != table.party:
            return unsent, lines, box("", data_later="")
    unsent, lines = Markup(render(_unsent(session, seat))), Markup(render(feed.view(form, 20)))
    _last[:] = [(same, table.party, unsent, lines)]
    return unsent, lines, None


def view(form: Form) -> h.Node:
    session, seat = form
    scene = apart_from_party(form)
    unsent, lines, due = _what_follows(form, scene)
    return box(
        ".gm",
        _head(scene.seat),
        box(".stack.panel", _panel(form)),
        box("#at-party.stack", _party(form, unsent), going_live.offer(form, scene.seat)),
        box(
            "#at-scene.stack",
            episode.summary(scene),
            _opponents(scene),
            episode.threads(scene, bool(seat.holding(Table).seated)),
            SCREENS[seat.game.id].table().tools(form),
            box(".hint.keys", f"Keys: {_KEYS}", name="p"),
        ),
        box("#at-episode.stack", episode.card(scene)),
        box("#at-feed.stack", calls.awaited(session, seat), lines),
        box("", due, hidden=""),
    )
