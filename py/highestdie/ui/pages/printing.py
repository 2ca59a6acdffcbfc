"""Things to print: a sheet, cards, the rules, a sign, the map, a story and an adventure."""

import htpy as h

from highestdie.core import Audience, Character, FormatError, RefusedError, Table
from highestdie.core.lore import Quarter
from highestdie.core.privacy import seen_by
from highestdie.core.state import id_tag
from highestdie.core.tidings import city_for
from highestdie.formats import qr
from highestdie.formats.envelopes import Envelope
from highestdie.formats.links import write_link
from highestdie.language import in_a_row, tr
from highestdie.ui.kit import box, w
from highestdie.ui.pages import keepsake
from highestdie.ui.pages.rules import grid, ruling_view
from highestdie.ui.parts import handover, maps, stage, storybook
from highestdie.ui.parts.inviting import invitation
from highestdie.ui.parts.lore import Guide
from highestdie.ui.parts.screens import SCREENS, Page
from highestdie.ui.state import Seat, Session, href, seats, tap
from highestdie.ui.state.live import ticket_for


def page(session: Session) -> Page:
    seat = seats.find(session, session.route.part(1))
    views = {"cards": _cards, "rules": _rules, "sign": _sign, "keepsakes": _keepsakes, "map": _map}
    views |= {"story": _story, "tale": _story, "adventure": _adventure, "sheet": _sheet}
    if (what := session.route.part(2)) not in views:
        raise RefusedError(tr("What can be printed is: {views}.", views=in_a_row(views)))
    tab = {"story": "recap", "adventure": "episode"}.get(what, "setup")
    back = href("table", seat.key, tab) if seat.table else href("rules", seat.game.id)
    back = {"tale": href("journal", seat.key), "sheet": href("sheet", seat.key)}.get(what, back)
    body = (
        box(".paper", views[what](session, seat)),
        box(
            ".dock.row.even",
            w.link(tr("Back"), back),
            w.button(tr("Print"), tap(w.print_page), "printer", "primary"),
        ),
    )
    is_own = seat.key.record == seat.key and not isinstance(seat.state, Table)
    return Page(tr("Print"), body, seat.game.id, "sheet" if is_own else "table")


def _code(session: Session, envelope: Envelope, label: str, caption: str = "") -> h.Node:
    try:
        url = session.address + write_link(envelope)
    except FormatError:
        url = ""
    if not url or len(url) > qr.MOST_BYTES:
        return h.p(".printed-code.caution")[tr("Too long for a QR code. Share the link instead.")]
    style = ".printed-code.dense" if len(url) > qr.SCANS_WELL else ".printed-code"
    return box(style, handover.code(url, label, on_paper=True), caption and h.p[caption])


def _story(session: Session, seat: Seat) -> h.Node:
    """A tale is the whole journal, and a story its last episode."""
    return storybook.page(session, seat, whole=session.route.part(2) == "tale")


def _adventure(_session: Session, seat: Seat) -> h.Node:
    # It comes with the GM's screens, which a player who prints has no need of.
    from highestdie.ui.pages.table.adventure import briefs

    return briefs.on_one_sheet(seat)


def _keepsakes(session: Session, seat: Seat) -> h.Node:
    cards = [keepsake.card(session, each) for each in seat.party or [seat]]
    return h.h1(".unseen")[tr("Keepsakes")], box(".keepsakes", cards)


def _map(_session: Session, seat: Seat) -> h.Node:
    """A handout, so it holds only what has been revealed."""
    table = seat.holding(Table)
    guide = Guide(SCREENS[seat.game.id], id_tag(seat.key), city_for(Audience.PUBLIC, table))
    if not guide.city.all(Quarter):
        about = w.hint(tr("A print holds only what the players may see. Show them the map first."))
        return (
            h.h1[tr("The map is hidden")],
            about,
            w.link(tr("To the map"), href("table", seat.key, "city")),
        )
    return h.h1(dir="auto")[table.title], box(".handout", stage.chart(guide), maps.as_a_list(guide))


def _card(session: Session, seat: Seat) -> h.Node:
    character = seen_by(Audience.PUBLIC, seat.holding(Character))
    return h.section(".printed-card")[
        h.div[
            h.h2(dir="auto")[character.title],
            h.p[character.summary],
            w.facts(seat.game.facts(character)),
        ],
        _code(
            session,
            seats.envelope(session, seat),
            character.title,
            tr("Scan to play them on your phone"),
        ),
    ]


def _sheet(session: Session, seat: Seat) -> h.Node:
    return h.h1[seat.game.title], _card(session, seat)


def _cards(session: Session, table: Seat) -> h.Node:
    cards = [_card(session, seat) for seat in table.party]
    return h.h1(dir="auto")[table.state.title], cards or w.hint(
        tr("Deal or collect some characters first.")
    )


def _rules(_session: Session, seat: Seat) -> h.Node:
    game = seat.game
    sections = [
        h.section[h.h2[each.title], h.p[each.summary], grid(each.table)]
        for each in game.reference(game.known_rules(seat.state.rules))
        if each.summary
    ]
    house = [f"{each.label}. {each.text}" for each in game.switches if each.id in seat.state.rules]
    ours = h.section[h.h2[tr("Our house rules")], w.bullets(tuple(house))] if house else None
    rules = game.known_rules(seat.state.rules)
    rulings = [
        h.section[h.h2[each.title], [ruling_view(ruling, rules) for ruling in each.rulings]]
        for each in game.reference(rules)
        if each.rulings
    ]
    own = (
        seat.table is not None
        and bool(seat.table.rulings)
        and h.section[
            h.h2[tr("This table's rulings")], w.bullets(seen_by(Audience.TABLE, seat.table).rulings)
        ]
    )
    return h.h1[game.title], box(".summary", sections, ours), box(".summary.overleaf", own, rulings)


def _sign(session: Session, seat: Seat) -> h.Node:
    table = seat.holding(Table)
    return h.div(".sign")[
        h.header(".banner")[SCREENS[seat.game.id].scenery],
        h.h1(dir="auto")[table.title],
        h.h2[seat.game.title],
        _code(
            session,
            invitation(session, seat, ticket_for(session, seat), Audience.PUBLIC),
            tr("Join {table}", table=table.title),
        ),
        h.h2[tr("Scan, and you're playing")],
        h.p[tr("No install and no account. Your character is ready and waiting.")],
    ]
