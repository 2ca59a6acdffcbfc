"""The screens of Escapades."""

from highestdie.games.escapades import GAME
from highestdie.ui.escapades import rolling
from highestdie.ui.screens import Screens, scenery

SCREENS = Screens(
    game=GAME,
    make="Make a hero",
    details=lambda _: (),
    after_roll=lambda *_: None,
    editor=lambda _: None,
    sheet=lambda _: (None, None),
    scenery=scenery(__name__),
    icons={"risk": "swords", "oracle": "eye"},
    quick_rolls=rolling.QUICK,
    roll_choices=rolling.roll_choices,
)
