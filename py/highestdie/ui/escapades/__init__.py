"""The screens of Escapades."""

from highestdie.games.escapades import GAME
from highestdie.ui.escapades import editor, rolling, sheet
from highestdie.ui.screens import Screens, on_first_use, scenery

SCREENS = Screens(
    game=GAME,
    make="Make a hero",
    scenery=scenery(__name__),
    icons={"risk": "swords", "oracle": "eye"},
    quick_rolls=rolling.QUICK,
    roll_choices=rolling.roll_choices,
    details=rolling.details,
    after_roll=rolling.after_roll,
    editor=editor.editor,
    sheet=sheet.sheet,
    table=on_first_use(f"{__name__}.table", "view"),
    begin_solo=on_first_use(f"{__name__}.table", "begin_solo"),
    sheet_move=sheet.sheet_move,
    personal=("applies", "helps", "hinders"),
    shortcut="oracle",
)
