"""Escapades: swashbuckling in a dry, steam-age city. It derives from 24XX."""

from highestdie.core.game import Game, MoveName
from highestdie.core.state import Character
from highestdie.games.escapades import reference, rolls

GAME = Game(
    id="escapades",
    title="Escapades",
    tagline="Rapiers, steam and desert dust",
    moves={
        "risk": MoveName("Risk roll", "Roll only when there is a risk to dodge."),
        "oracle": MoveName("The oracle", "Ask a yes-or-no question and try your luck."),
    },
    switches=rolls.SWITCHES,
    read_roll=rolls.read_roll,
    reference=reference.sections,
    character=Character,
    fill_choices=lambda *_: {},
    package=__name__,
    lists=(),
    lines=(),
    reroll=lambda character, *_: character,
)
