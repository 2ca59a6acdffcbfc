"""What screens are drawn with. It knows no game and no record."""

from highestdie.ui.kit import widgets as w
from highestdie.ui.kit.dice_art import die
from highestdie.ui.kit.forms import Form
from highestdie.ui.kit.html import box, cached, outcome
from highestdie.ui.kit.icons import Icon, icon

__all__ = ["Form", "Icon", "box", "cached", "die", "icon", "outcome", "w"]
