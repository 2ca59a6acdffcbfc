"""The screens of Escapades."""

from highestdie.games.escapades import GAME
from highestdie.ui.games.escapades import editor, rolling, sheet
from highestdie.ui.parts.screens import Screens, on_first_use, scenery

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
    sheet=(sheet.first, sheet.second),
    table=on_first_use(f"{__name__}.table", "view"),
    result_facts=("answer", "fortune", "surprise"),
    sheet_move=sheet.sheet_move,
    personal=("applies", "helps", "hinders"),
    shortcut="oracle",
)
