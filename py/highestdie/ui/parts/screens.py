"""What a game gives the shared screens, and what a screen gives the frame."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, cast

import htpy as h
from markupsafe import Markup

from highestdie.core import Game
from highestdie.core.resources import read_text
from highestdie.core.throwing import Rolled
from highestdie.games import GAMES, find_game
from highestdie.ui.kit import Form, Icon, cached
from highestdie.ui.parts.cartography import Point
from highestdie.ui.state import Attributes, Seat, Session
from highestdie.ui.state.asking import Asked, Shown


class Page(NamedTuple):
    title: str
    body: h.Node
    game: str = ""
    """Whose theme it wears."""
    place: str = ""
    """The item of the bottom bar that it belongs to."""
    seat: Seat | None = None
    """Who is playing, and so what Undo and Redo act on."""
    places: h.Node = None
    """A bottom bar of its own."""


class QuickChoice(NamedTuple):
    """A choice on the first screen. With no options, it is on or off."""

    name: str
    label: str
    options: tuple[tuple[str, str], ...] = ()
    default: str = "0"
    several: bool = False
    warning: str = ""
    """What a call's post says while it is on."""

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(dict(self.options)) or ("0", "1")


class QuickRoll(NamedTuple):
    """A roll button on the first screen. A choice named `move` replaces its move."""

    id: str
    label: str
    move: str
    choices: tuple[QuickChoice, ...] = ()


@dataclass(frozen=True, eq=False)
class Screens:
    game: Game
    make: str
    """The words that invite someone to make a character."""
    scenery: Markup
    icons: Mapping[str, Icon]
    quick_rolls: tuple[QuickRoll, ...]
    roll_choices: Callable[[Session, Asked], h.Node]
    after_roll: Callable[[Session, Asked, Shown], h.Node]
    editor: Callable[[Form], h.Node]
    sheet: tuple[Callable[[Form], h.Node], Callable[[Form], h.Node]]
    """The sheet's two columns."""
    table: Callable[[], "TableParts"]
    before_roll: Callable[[Session, Asked], None] = lambda *_: None
    """It may refuse the roll."""
    main_choice: Callable[[Session, Asked], Markup | None] = lambda *_: None
    """What a player who is called must not miss, and so has above the button that rolls."""
    decision: Callable[[Session, Asked, Shown], h.Node] = lambda *_: None
    """The buttons for what a result leaves its player to choose, before anything else."""
    attributes: Callable[[Any], Attributes] = lambda _character: {}
    """What a character's sheet and party card say about them to outside checks."""
    shields: tuple[str, ...] = ("M0 0h48v48H0Z",)
    """An emblem's outline, then the ways to divide it, as paths in a square of 48."""
    charges: tuple[Icon, ...] = ("user-round",)
    map_art: Callable[[], Markup] = Markup
    """The `<defs>` that a map is drawn from. docs/architecture.md lists them."""
    signs: frozenset[str] = frozenset()
    """The landmarks that have a picture there."""
    between_landmarks: Callable[[Mapping[str, Point]], h.Node] = lambda _landmarks: None
    result_facts: tuple[str, ...] = ()
    """The facts of a result that become attributes. Others may have come in a backup."""
    rolled: Callable[[Session, Seat, Rolled], None] = lambda *_: None
    """What follows from a character's roll with nobody having to ask."""
    sheet_move: Callable[[Any], str] = lambda _character: ""
    """The move that is rolled on the sheet itself, if there is one."""
    shortcut: str = ""
    """A move to keep in the top bar throughout this game."""


class TableParts(NamedTuple):
    """What a game puts on the GM's screen."""

    member: Callable[[Form], h.Node] = lambda _form: None
    """The inside of a party member's card."""
    party: Callable[[Form], h.Node] = lambda _form: None
    opponents: Callable[[Form], h.Node] = lambda _form: None
    """A card for each."""
    recruits: Callable[[Form], h.Node] = lambda _form: None
    """The ways to bring on another."""
    tools: Callable[[Form], h.Node] = lambda _form: None
    call_choices: Callable[[str], tuple[QuickChoice, ...]] = lambda _move: ()
    after_answer: Callable[[Seat, Rolled], h.Node] = lambda *_: None
    """What the GM may do about a roll in the feed that has not landed on anyone."""
    cost_of_answer: Callable[[Seat, Rolled], h.Node] = lambda *_: None
    """What the GM may mark on a sheet for someone's last roll, if nothing has been."""
    after_any_roll: Callable[[Seat], h.Node] = lambda _seat: None
    """What the GM has at hand under the latest roll."""
    solo: Callable[[Form], h.Node] | None = None
    solo_dock: Callable[[Session, Asked], h.Node] = lambda *_: None
    """What a solo episode needs done before its next roll, if anything."""


class _ByGame(Mapping[str, Screens]):
    """Each game's come from its package in `ui.games`, which is imported on first use."""

    def __init__(self) -> None:
        self._loaded: dict[str, Screens] = {}

    def __getitem__(self, game_id: str) -> Screens:
        if game_id not in self._loaded:
            package = f"highestdie.ui.games.{GAMES[game_id].id}"
            self._loaded[game_id] = import_module(package).SCREENS
        return self._loaded[game_id]

    def __iter__(self) -> Iterator[str]:
        return iter(GAMES)

    def __len__(self) -> int:
        return len(GAMES)


SCREENS = _ByGame()


def screens_for(game_id: str) -> Screens:
    return SCREENS[find_game(game_id).id]


def on_first_use(module: str) -> Callable[[], TableParts]:
    """Most players never run a table, so start-up doesn't import its parts."""
    return lambda: cast("TableParts", import_module(module).PARTS)


@cache
def artwork(package: str, name: str) -> Markup:
    """A drawing that a game keeps beside its screens."""
    return Markup(read_text(package, f"{name}.svg").replace("\n", ""))


@cached
def banner(screens: Screens, title: str, line: str = "", emblem: Markup | None = None) -> h.Node:
    """A screen's heading, over its game's skyline."""
    return h.header(".banner")[
        screens.scenery,
        emblem,
        h.div[
            h.h1(tabindex="-1", dir="auto", class_=len(title) > 24 and "long")[title],
            line and h.p[line],
        ],
    ]


def game_card(screens: Screens, *actions: h.Node) -> h.Element:
    """A game to choose, in its own theme."""
    game = screens.game
    return h.section(".game", data_game=game.id)[
        h.header(".banner")[screens.scenery, h.div[h.h2[game.title], h.p[game.tagline]]],
        h.div(".quick")[actions],
    ]


def heading(title: str, line: str = "") -> h.Element:
    """The heading of a screen that belongs to no game."""
    return h.header(".heading")[h.h1(tabindex="-1", dir="auto")[title], line and h.p[line]]
