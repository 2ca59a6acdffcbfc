"""Escapades: swashbuckling in a dry, steam-age city. It derives from 24XX."""

from highestdie.core import Game
from highestdie.core.game import MoveName
from highestdie.games.escapades import (
    growth,
    harm,
    hero,
    lists,
    making,
    opponents,
    reference,
    rolls,
    teaching,
)

GAME = Game(
    id="escapades",
    title="Escapades",
    tagline="Rapiers, steam and desert dust",
    moves={
        "risk": MoveName("Risk roll", "Roll only when there is a risk to dodge."),
        "oracle": MoveName("The oracle", "Ask a yes-or-no question."),
    },
    switches=rolls.SWITCHES,
    read_roll=rolls.read_roll,
    reference=reference.sections,
    character=hero.Hero,
    opponent=opponents.Adversary,
    fill_choices=hero.fill_choices,
    package=__name__,
    lists=lists.LISTS,
    lines=making.LINES,
    reroll=making.reroll,
    pitch=(
        "You are swashbucklers in a dry, steam-age city. "
        "Say what you dare; when there is a risk, roll, and your highest die decides."
    ),
    lessons=teaching.LESSONS,
    terms=teaching.TERMS,
    synonyms=teaching.SYNONYMS,
    describe=hero.describe,
    personal=("die", "applies", "helps", "hinders"),
    unsettled=lambda outcome, marks: harm.cost(outcome, marks) is harm.Cost.UNSETTLED,
    positions=hero.positions,
    unshared=("name", "trait", "secret"),
    draw_opponent=opponents.draw_adversary,
    begin_episode=growth.begin_episode,
    end_episode=lambda resting: growth.end_episode(resting)[0],
    plays_solo=True,
)
