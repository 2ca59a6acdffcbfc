"""The Lucide icons in use. The build puts exactly these into the page."""

from functools import cache
from typing import Literal

from markupsafe import Markup

Icon = Literal[
    "book-open",
    "check",
    "chevron-right",
    "copy",
    "dices",
    "eye",
    "footprints",
    "hand-grab",
    "link",
    "megaphone",
    "message-circle-warning",
    "search",
    "sparkles",
    "swords",
    "target",
    "triangle-alert",
    "x",
    "zap",
]


@cache
def icon(name: Icon) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"></use></svg>').format(
        name
    )
