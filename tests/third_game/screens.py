from markupsafe import Markup

from highestdie.ui.kit import widgets as w
from highestdie.ui.parts.editor import text_line
from highestdie.ui.parts.screens import QuickRoll, Screens, TableParts
from highestdie.ui.state.route import href
from tests.third_game import GAME

SCREENS = Screens(
    game=GAME,
    make="Make a guard",
    scenery=Markup(),
    icons={"peer": "eye"},
    quick_rolls=(QuickRoll("watch", "Peer", "peer"),),
    roll_choices=lambda session, asked: None,
    after_roll=lambda session, asked, shown: None,
    editor=lambda form: text_line(form, "Name", "name", data_testid="name"),
    sheet=(
        lambda form: w.link("Peer", href("roll", "watch", "peer")),
        lambda form: form.number("Candles", "candles"),
    ),
    table=TableParts,
)
