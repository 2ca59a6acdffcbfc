"""The screen on which a call is answered, on the player's phone or on the GM's."""

import htpy as h

from highestdie.core.calls import Call
from highestdie.language import tr, translated
from highestdie.ui.kit import widgets as w
from highestdie.ui.kit.html import box, outcome
from highestdie.ui.parts import roller
from highestdie.ui.parts.lore import Links, with_links
from highestdie.ui.parts.screens import SCREENS, banner
from highestdie.ui.state import Session
from highestdie.ui.state.asking import Asked

_SEALED = tr("These dice are sealed: they come out the same on any phone, however often you roll.")


def words(table: str, call: Call, closed: str = "", links: Links = ()) -> h.Node:
    facts = ((tr("Against"), translated(call.opponent)), (tr("At risk"), translated(call.stake)))
    return w.card(
        "",
        h.p(".eyebrow")[tr("The GM of {table} calls for a roll", table=table)],
        call.words and h.p(".spoken", dir="auto")[with_links(translated(call.words), links)],
        bool(call.opponent or call.stake) and w.facts(facts),
        closed and h.p(".stakes", role="status")[closed],
    )


def screen(session: Session, asked: Asked, about: h.Node, who: h.Node, more: h.Node) -> h.Node:
    name = asked.character.title if asked.character else ""
    title, line = asked.game.moves[asked.move].name, f"{name}: {roller.title(session, asked)}"
    columns = w.columns(
        (about, outcome(roller.result(session, asked)), who),
        (box("#choices.stack", roller.choices(session, asked)), w.hint(_SEALED), more),
    )
    return banner(SCREENS[asked.game.id], title, line), columns, roller.dock(session, asked)
