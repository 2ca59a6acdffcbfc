"""The numbers behind Hurt, levels and opponents."""

from typing import NamedTuple

FIRST_LIMIT = 3
REST_MINUTES, SLEEP_HOURS = 15, 8
FIRST_LEVEL_POSTS, POSTS_PER_LEVEL = 100, 200
SUGGESTED_STATS = (2, 1, 0, -1)

LOSING_IT = {
    "scream": "Screams and cries, or laughs and can't stop",
    "run": "Bolts",
    "attack": "Lashes out, at friend or giant alike",
    "magic": "Loses hold of their magic",
}
OVERWHELMED = {
    "faint": "Passes out",
    "collapse": "Collapses, awake but unable to rise",
    "freeze": "Freezes, and can only watch",
    "obey": "Obeys whoever speaks",
}


class Preset(NamedTuple):
    """An opponent's limits. A limit of 0 means that this kind of Hurt does nothing."""

    name: str
    physical: int
    nonphysical: int
    ghostly: bool = False


PRESETS = {
    "rat": Preset("Rat", 1, 1),
    "teen": Preset("Teen", 4, 4),
    "adult": Preset("Adult", 5, 5),
    "special": Preset("Special adult", 6, 6),
    "hot": Preset("Mr. Hot", 8, 4),
    "ghost": Preset("Ghost", 5, 5, ghostly=True),
    "zombie": Preset("Zombie", 5, 0),
}


def posts_for_level(level: int) -> int:
    """The post count that earns a level. Kids begin at level 1.

    >>> [posts_for_level(level) for level in (1, 2, 3, 4)]
    [0, 100, 300, 500]
    """
    return 0 if level <= 1 else FIRST_LEVEL_POSTS + POSTS_PER_LEVEL * (level - 2)
