"""The list of each game's screens."""

from highestdie.games import find_game
from highestdie.ui import escapades, kids
from highestdie.ui.screens import Screens

SCREENS: dict[str, Screens] = {each.game.id: each for each in (kids.SCREENS, escapades.SCREENS)}


def screens_for(game_id: str) -> Screens:
    return SCREENS[find_game(game_id).id]
