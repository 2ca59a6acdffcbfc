"""The first screen: a roll for each game, with nothing to set up."""

import htpy as h
from markupsafe import Markup

from highestdie.core.rolls import throw
from highestdie.ui import widgets as w
from highestdie.ui.games import SCREENS
from highestdie.ui.intents import intent, tap
from highestdie.ui.results import odds_bar, result_card, spoken
from highestdie.ui.route import href
from highestdie.ui.screens import Asked, Page, QuickChoice, QuickRoll, Screens
from highestdie.ui.session import Session


def page(session: Session) -> Page:
    games = [_game(session, screens) for screens in SCREENS.values()]
    title = h.h1(".unseen", tabindex="-1")["Roll dice"]
    return Page("", (title, h.div(".columns")[games]), place="roll")


def _chosen(session: Session, quick: QuickRoll) -> tuple[str, ...]:
    def value(choice: QuickChoice) -> str:
        given = session.route.params.get(f"{quick.id}-{choice.name}", "")
        return given if given in (dict(choice.options) or ("0", "1")) else choice.default

    return tuple(value(choice) for choice in quick.choices)


def ask(game_id: str, quick: QuickRoll, values: tuple[str, ...]) -> Asked:
    """The roll that a quick roll's choices come to."""
    choices = {choice.name: value for choice, value in zip(quick.choices, values, strict=True)}
    return Asked(SCREENS[game_id].game, choices.pop("move", quick.move), choices)


@intent
def roll(session: Session, game_id: str, quick_id: str) -> None:
    quick = next(each for each in SCREENS[game_id].quick_rolls if each.id == quick_id)
    asked = ask(game_id, quick, _chosen(session, quick))
    result = throw(asked.game.roll(asked.move, asked.choices), session.dice)
    session.shown = (quick_id, result, False)
    session.ask("reveal", spoken(result))


def _game(session: Session, screens: Screens) -> h.Node:
    game = screens.game
    return h.section(".game", data_game=game.id)[
        h.header(".banner")[screens.scenery, h.div[h.h2[game.title], h.p[game.tagline]]],
        (_quick(session, game.id, quick) for quick in screens.quick_rolls),
    ]


def _quick(session: Session, game_id: str, quick: QuickRoll) -> h.Node:
    values = _chosen(session, quick)
    asked = ask(game_id, quick, values)
    shown = session.shown
    action = {**tap(roll, game_id, quick.id), "data-testid": "roll"}
    return h.div(".quick", id=f"quick-{quick.id}")[
        _choices(quick, values),
        h.div(".launch")[forecast(asked), w.button(quick.label, action, "dices", "primary")],
        result_card(shown[1], False) if shown and shown[0] == quick.id else None,
    ]


def forecast(asked: Asked) -> h.Node:
    """The odds, which also lead to the move's own screen."""
    name = asked.game.moves[asked.move].name
    return h.a(".forecast", href=href("roll", asked.game.id, asked.move, **asked.choices))[
        h.span(".more")[f"{name}: more options"],
        odds_bar(asked.game.roll(asked.move, asked.choices)),
    ]


@w.cached
def _choices(quick: QuickRoll, values: tuple[str, ...]) -> h.Node:
    rows: list[Markup] = []
    toggles: list[Markup] = []
    for choice, value in zip(quick.choices, values, strict=True):
        name = f"{quick.id}-{choice.name}"
        if choice.options:
            style = "moves" if choice.name == "move" else "joined"
            rows.append(w.pick_one(choice.label, name, choice.options, value, style))
        else:
            toggles.append(w.toggle(choice.label, name, value == "1"))
    return rows, h.div(".chips.pairs")[toggles] if toggles else None
