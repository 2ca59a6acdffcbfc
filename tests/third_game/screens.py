from markupsafe import Markup

from highestdie.ui import widgets as w
from highestdie.ui.route import href
from highestdie.ui.screens import QuickRoll, Screens
from highestdie.ui.table import parts
from tests.third_game import GAME

SCREENS = Screens(
    game=GAME,
    make="Make a guard",
    scenery=Markup(),
    icons={"peer": "eye"},
    quick_rolls=(QuickRoll("watch", "Peer", "peer"),),
    roll_choices=lambda session, asked: None,
    details=lambda session, asked: (),
    after_roll=lambda session, asked, shown: None,
    editor=lambda form: form.line("Name", "name", data_testid="name"),
    sheet=lambda form: (
        w.link("Peer", href("roll", "watch", "peer")),
        form.number("Candles", "candles"),
    ),
    table=lambda form: (parts.party(form, lambda seat: None), parts.story(form, 3)),
)
