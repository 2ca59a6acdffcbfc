"""The session, routes, intents and seats: what a tap can change."""

from highestdie.ui.state.intents import DISABLED, REPEATS, Attributes, intent, submit, tap, typing
from highestdie.ui.state.route import href
from highestdie.ui.state.seats import Seat, SeatKey
from highestdie.ui.state.session import Session

__all__ = ["DISABLED", "REPEATS", "Attributes", "Seat", "SeatKey", "Session"]
__all__ += ["href", "intent", "submit", "tap", "typing"]
