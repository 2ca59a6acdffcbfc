"""Editing a character, with the same form that made them."""

from highestdie.core import Character
from highestdie.ui.kit import Form
from highestdie.ui.parts.screens import SCREENS, Page
from highestdie.ui.parts.tabs import sheet_page
from highestdie.ui.state import Session, seats


def page(session: Session) -> Page:
    seat = seats.find(session, session.route.part(1))
    seat.holding(Character)
    return sheet_page(session, seat, "edit", SCREENS[seat.game.id].editor(Form(session, seat)))
