"""The list of each game's screens."""

from highestdie.ui.games import escapades, kids
from highestdie.ui.parts.screens import SCREENS

SCREENS.update({each.game.id: each for each in (kids.SCREENS, escapades.SCREENS)})
