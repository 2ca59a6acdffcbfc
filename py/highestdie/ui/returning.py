"""The player's own sheet, drawn ahead for the page to show on their return, before the engine."""

from contextlib import suppress
from typing import Any

from highestdie.core import Character, RefusedError
from highestdie.ui import app
from highestdie.ui.state import Session, href, seats
from highestdie.ui.state.route import Route
from highestdie.ui.state.session import Visit

_REGIONS = ("main", "places", "tools", "status", "warnings")
"""The last two only hold their places, unseen, so that nothing moves as the sheet wakes."""


def own_sheet(session: Session) -> str:
    """The id of the character in play. A table's copy of one is never shown this way."""
    with suppress(RefusedError):
        seat = seats.find(session, session.setting("sheet"))
        is_own = isinstance(seat.state, Character) and not (seat.table or seat.key.unsaved)
        if is_own and not seats.record_of(session, seat.key).deleted:
            return seat.key.record
    return ""


def drawn_ahead(session: Session, record_id: str) -> dict[str, Any]:
    """The sheet as a new visit would find it, whatever is on screen now."""
    link, visit = href("sheet", record_id), session.visit
    session.visit = Visit(Route.parse(link))
    try:
        title, game, regions = app.draw(session)
    finally:
        session.visit = visit
    shown = {name: regions[name] for name in _REGIONS}
    return {"link": link, "record": record_id, "title": title, "game": game, "regions": shown}
