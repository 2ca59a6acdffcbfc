"""The one screen that a GM runs from."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import htpy as h

from highestdie.core import Audience, Table, keyed
from highestdie.core.state import id_tag
from highestdie.core.tidings import city_for, latest
from highestdie.exchange import showing
from highestdie.formats import backups
from highestdie.language import tr
from highestdie.ui.kit import Form, Icon, box, cached, icon, w
from highestdie.ui.pages.table import (
    episode,
    feed,
    going_live,
    party,
    rulings,
    seating,
    setup,
    whispers,
)
from highestdie.ui.pages.table.adventure import lead, whole
from highestdie.ui.pages.table.city import atlas, cast, journeys
from highestdie.ui.pages.table.city import scene as scenes
from highestdie.ui.parts import (
    calls,
    dispatch,
    downloads,
    drafting,
    gazetteer,
    lore,
    opponents,
    posting,
    running,
    stage,
)
from highestdie.ui.parts import live as shown
from highestdie.ui.parts.lore import Guide
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat, Session, href, intent, seats, tap

_MOST_BESIDE_THEIR_TOOLS, _MOST_BESIDE_AN_EPISODE = 3, 4
_KEYS = tr(
    "C calls for a roll, I invites, T takes in posts, N writes a note, P "
    "pauses, U undoes, 1 to 9 open a sheet."
)


@cached
def _head(seat: Seat) -> h.Node:
    def opener(label: str, about: str, panel: str, glyph: Icon, key: str) -> h.Node:
        action = tap(running.open_panel, panel) | {"data-testid": panel, "data-key": key}
        return h.button(".button.captioned", action, type="button")[
            icon(glyph), h.span[label, " ", h.small[about]]
        ]

    table = seat.holding(Table)
    calling_it = tap(drafting.open_draft, seat, "") | {"data-testid": "call", "data-key": "c"}
    agreed = w.button(
        tr("Boundaries ({count})", count=len(table.boundaries)),
        tap(running.open_panel, "boundaries"),
        "hand",
        "small",
    )
    pause = h.a(
        ".button.small.pause", href=href("safety", "pause", **{"as": seat.key}), data_key="p"
    )[icon("pause"), tr("Pause")]
    return h.header(".gm-head")[
        h.h1(tabindex="-1", dir="auto")[table.title],
        h.div(".row.safe")[agreed, pause],
        h.div(".row.even.acts")[
            opener(tr("Invite"), tr("new players"), "invite", "user-plus", "i"),
            opener(tr("Collect"), tr("what they send"), "collect", "scan-line", "t"),
            w.button(
                tr("Call for a roll"), calling_it, "megaphone", "strong" if table.party else ""
            ),
        ],
    ]


@intent
def save_news(session: Session, seat: Seat) -> None:
    news = dispatch.message(session, seat, city=sys.maxsize)
    downloads.download(
        session, tr("{name} news", name=seat.state.title), "json", backups.write_shared(news)
    )


def _sending(form: Form) -> h.Node:
    session, seat = form
    about = w.hint(
        tr("One link for the whole party. Each phone takes only its own character's changes.")
    )
    post = posting.copier(session, tr("Copy a status post"), tap(running.copy_status, seat, ""))
    news = dispatch.message(session, seat, city=dispatch.NEWS_IN_A_LINK)
    told = seats.record_of(session, seat.key).told
    rest = (
        news.tidings is not None
        and news.tidings.editions[-1] < latest(told)
        and (
            h.p(".stakes")[
                tr("There is more of the city than one link holds. A file holds it all.")
            ],
            w.button(tr("Save it as a file"), tap(save_news, seat), "download"),
        )
    )
    ways = dispatch.code_and_link(session, seat, news, tr("Changes to your sheets"))
    return w.columns(ways, (about, rest, post))


def _as_a_player(form: Form) -> h.Node:
    (session, seat), table = form, form.seat.holding(Table)
    party = (showing.seated(table, each) for each in table.seated)
    view = showing.view(session.library, seats.record_of(session, seat.key), table, party)
    guide = Guide(SCREENS[seat.game.id], id_tag(seat.key), city_for(Audience.PUBLIC, table))
    known = [*gazetteer.lists(session, guide, partial(lore.rows, guide))]
    return w.columns(
        (
            stage.scenes(guide),
            shown.story(view),
            shown.party(seat.game.id, view),
            stage.chart(guide),
        ),
        (shown.feed(session, guide, view, view.feed, "seen"), known),
    )


def _panel(form: Form, scene: Form) -> h.Node:
    params = form.session.route.params
    call = keyed(form.seat.holding(Table).calls).get(params.get("call", ""))
    panels: dict[str, tuple[str, Callable[[Form], h.Node]]] = {
        "invite": (tr("Invite players"), seating.invite),
        "collect": (tr("Take in sheets and answers"), seating.collect_view),
        "send": (tr("Send what has changed"), _sending),
        "draft": (tr("Call for a roll"), drafting.editor),
        "live": (tr("The live table"), lambda form: going_live.panel(form, scene.seat)),
        "boundaries": (tr("What we agreed"), setup.boundaries_panel),
        "players": (tr("What the players see"), _as_a_player),
    }
    if call and call.move in form.seat.game.moves:
        panels["call"] = (tr("Your call"), lambda form: calls.sent(form, call))
    if params.get("panel") not in panels:
        return None
    title, view = panels[params["panel"]]
    top = box(
        ".line",
        w.subheading(title),
        w.button(
            tr("Not now") if params["panel"] == "draft" else tr("Done"),
            tap(running.open_panel, "") | {"data-key": "Escape"},
            "x" if params["panel"] == "draft" else "check",
            "small",
        ),
    )
    return box("#panel.card", top, view(form), name="section")


def apart_from_party(form: Form) -> Form:
    """For a view that shows nothing of the party or the calls, and so is kept when they change."""
    table = replace(form.seat.holding(Table), party=(), calls=())
    return Form(form.session, form.seat._replace(state=table, table=table))


def _desk(form: Form, scene: Form) -> h.Node:
    """In a phone's order. A laptop has the party across the top, and the rest side by side."""
    (session, seat), table = form, form.seat.holding(Table)
    owed = party.still_to_reach(session, seat)
    for_all = box(".stack.for-all", party.for_all(form, owed), going_live.offer(form, scene.seat))
    is_leading = bool(table.running) and len(table.seated) <= _MOST_BESIDE_AN_EPISODE
    is_roomy = len(table.seated) <= _MOST_BESIDE_THEIR_TOOLS and not is_leading
    in_play = (
        scenes.view(form, scene.seat),
        journeys.on_the_way(seat),
        calls.awaited(session, seat),
        lead.card(scene),
        not table.city.open_scenes and scenes.starter(scene.seat),
        opponents.recruits(scene),
    )
    at_hand = (
        SCREENS[seat.game.id].table().tools(form),
        w.button(
            tr("See what the players see"), tap(running.open_panel, "players"), "eye", "small"
        ),
        episode.ending_button(scene, bool(table.seated)),
        box(".hint.keys", tr("Keys: {keys}", keys=_KEYS), name="p"),
    )
    return box(
        ".desk.leading" if is_leading else ".desk",
        box(".stack.in-play", box("#at-scene.stack", in_play), box(".stack.at-hand", at_hand)),
        box("#at-fight.stack", opponents.fight(scene)),
        box("#at-map.stack", atlas.chart(scene.seat, lore.guide_for(session, seat))),
        box("#at-party.stack", party.view(form), is_roomy and for_all),
        box("#at-feed.stack", feed.view(form, 20)),
        box(".stack.side", box("#at-cast.stack", cast.view(scene)), not is_roomy and for_all),
    )


def view(form: Form) -> h.Node:
    session, seat = form
    scene = apart_from_party(form)
    if session.route.params.get("panel") == "players":
        # With nothing beneath it, the phone can be held up for them.
        return box(".gm", _head(scene.seat), box(".stack.panel", _panel(form, scene)))
    return box(
        ".gm",
        _head(scene.seat),
        box(
            ".stack.panel",
            going_live.requests(form),
            whispers.view(session, seat),
            rulings.view(session, seat),
            _panel(form, scene),
        ),
        _desk(form, scene),
        box("#at-episode.stack", whole.card(scene)),
    )
