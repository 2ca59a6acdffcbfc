"""A game's rules, searchable, with our rulings marked as ours."""

from collections.abc import Sequence
from functools import cache

import htpy as h

from highestdie.core import Game
from highestdie.core.reference import Ruling, Section
from highestdie.core.searching import folded, words_of
from highestdie.ui.kit import cached, w
from highestdie.ui.parts.screens import SCREENS, Page, banner, screens_for
from highestdie.ui.state import Session, href, seats


def page(session: Session) -> Page:
    screens = screens_for(session.route.part(1) or next(iter(SCREENS)))
    game = screens.game
    words = words_of(session.route.params.get("q", ""))
    seat = seats.active(session, game)
    rules = game.known_rules(seat.state.rules) if seat else seats.last_rules(session, game)
    found = {
        each for each, text in _searchable(game, rules).items() if all(w in text for w in words)
    }
    tabs = (
        h.a(href=href("rules", key), aria_current="page" if key == game.id else None)[
            each.game.title
        ]
        for key, each in SCREENS.items()
    )
    body = (
        banner(screens, game.title, "The rules, retold"),
        h.nav(".tabs", aria_label="Games")[tabs],
        w.param_field(session, "Search the rules", "q", type="search"),
        h.p("#no-rules.empty", role="status", hidden=bool(found))[
            "No rule has all of those words. Try fewer."
        ],
        h.nav("#contents.row", aria_label="Contents", hidden=bool(words))[
            (
                w.link(e.title, href("rules", game.id, e.id), style="small")
                for e in _searchable(game, rules)
            )
        ],
        w.link("Print them", href("print", game.id, "rules"), "printer", "plain"),
        h.div(".prose")[
            (_section(game, each, each in found, rules) for each in _searchable(game, rules))
        ],
    )
    return Page(f"{game.title} rules", body, game.id, "rules")


def _also(game: Game, section: Section) -> str:
    """The words that players use for what a section is about."""
    text = folded(repr(section))
    return " ".join(theirs for ours, theirs in game.synonyms if ours in text)


@cache
def _searchable(game: Game, rules: tuple[str, ...]) -> dict[Section, str]:
    return {
        each: folded(f"{_section(game, each, True, rules).striptags()} {_also(game, each)}")
        for each in game.reference(rules)
    }


@cached
def _section(game: Game, section: Section, shown: bool, rules: tuple[str, ...]) -> h.Node:
    return h.section(
        ".card", id=f"at-{section.id}", hidden=not shown, data_words=_also(game, section)
    )[
        h.h2(tabindex="-1")[section.title],
        (h.p[text] for text in section.paragraphs),
        grid(section.table),
        (ruling_view(each, rules) for each in section.rulings),
        (h.a(".button", href=to, rel="noreferrer")[text] for text, to in section.links),
        section.id in game.moves
        and w.link(f"Roll: {section.title}", href("roll", game.id, section.id), "dices"),
    ]


def grid(rows: Sequence[Sequence[str]]) -> h.Node:
    """A table whose first row and column are its headings."""
    if not rows:
        return None
    return h.table[
        h.thead[h.tr[(h.th(scope="col")[cell] for cell in rows[0])]],
        h.tbody[
            (
                h.tr[
                    h.th(scope="row", class_=len(row[0]) < 5 and "short")[row[0]],
                    (h.td(class_=len(cell) < 5 and "short")[cell] for cell in row[1:]),
                ]
                for row in rows[1:]
            )
        ],
    ]


def ruling_view(ruling: Ruling, rules: tuple[str, ...]) -> h.Node:
    switch = ruling.switch
    if switch and switch.id in rules:
        return h.p(".ruling")[h.b[f"Your house rule is on: “{switch.label}”. "], switch.text]
    return h.p(".ruling")[
        h.b["Our ruling. "],
        ruling.text,
        switch and h.i[f" House rule “{switch.label}”: {switch.text}"],
    ]
