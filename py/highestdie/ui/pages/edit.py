"""Editing a character, with the same form that made them."""

from highestdie.core.state import Character
from highestdie.ui import seats
from highestdie.ui.forms import Form
from highestdie.ui.games import SCREENS
from highestdie.ui.screens import Page
from highestdie.ui.session import Session
from highestdie.ui.sheets import sheet_page


def page(session: Session) -> Page:
    seat = seats.find(session, session.route.part(1))
    seat.holding(Character)
    return sheet_page(seat, "edit", SCREENS[seat.game.id].editor(Form(session, seat)))
