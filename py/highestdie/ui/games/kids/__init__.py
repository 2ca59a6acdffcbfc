"""The screens of Kids in the City."""

from highestdie.games.kids import GAME
from highestdie.ui.games.kids import editor, fights, rolling, sheet
from highestdie.ui.parts.screens import Screens, on_first_use, scenery

SCREENS = Screens(
    game=GAME,
    make="Make a kid",
    scenery=scenery(__name__),
    icons=sheet.ICONS,
    quick_rolls=(rolling.QUICK,),
    roll_choices=rolling.roll_choices,
    details=rolling.details,
    after_roll=rolling.after_roll,
    editor=editor.editor,
    sheet=(sheet.first, sheet.second),
    table=on_first_use(f"{__name__}.table", "view"),
    personal=("target",),
    attributes=lambda kid: {"data-hurt": f"{kid.physical},{kid.nonphysical}"},
    landed=fights.landed,
)
