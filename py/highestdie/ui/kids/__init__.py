"""The screens of Kids in the City."""

from highestdie.games.kids import GAME
from highestdie.ui.kids import rolling
from highestdie.ui.screens import Screens, scenery

SCREENS = Screens(
    game=GAME,
    scenery=scenery(__name__),
    icons={
        "any": "sparkles",
        "fight": "swords",
        "insult": "message-circle-warning",
        "throw": "target",
        "steal": "hand-grab",
        "travel": "footprints",
        "anyway": "zap",
    },
    quick_rolls=(rolling.QUICK,),
    roll_choices=rolling.roll_choices,
)
