"""Hurt, Losing It and recovery, wherever a kid is shown."""

import htpy as h
from markupsafe import Markup

from highestdie.games.kids import play
from highestdie.games.kids.kid import Kid
from highestdie.games.kids.moves import TRACKS
from highestdie.ui import seats
from highestdie.ui import widgets as w
from highestdie.ui.html import cached
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.session import Session

_MOST_PIPS = 12


@intent
def take_hurt(session: Session, key: str, track: str) -> None:
    seats.play(session, key, Kid, lambda kid: play.take_hurt(kid, track))
    session.ask("focus", "condition")


@intent
def heal(session: Session, key: str, track: str) -> None:
    seats.play(session, key, Kid, lambda kid: play.heal(kid, track))


@intent
def react(session: Session, key: str, reaction: str) -> None:
    seats.play(session, key, Kid, lambda kid: play.react(kid, reaction))


@intent
def roll_reaction(session: Session, key: str, magic: bool) -> None:
    seats.play(session, key, Kid, lambda kid: play.roll_reaction(kid, session.dice, magic))


@intent
def calm_down(session: Session, key: str) -> None:
    seats.play(session, key, Kid, play.calm_down)


@intent
def recover(session: Session, key: str, asleep: bool) -> None:
    seats.play(session, key, Kid, play.sleep if asleep else play.rest)
    session.ask("focus", "level-up")


@cached
def meter(label: str, hurt: int, limit: int) -> h.Node:
    pips = [h.i(class_="on" if at < hurt else None) for at in range(min(limit, _MOST_PIPS))]
    return h.p(".meter")[
        h.span[label, " ", h.b[f"{hurt} of {limit}"]],
        limit <= _MOST_PIPS and h.span(".pips", aria_hidden="true")[pips],
    ]


def hurt_button(key: str, track: str) -> Markup:
    return w.button(f"Take 1 {TRACKS[track]} Hurt", tap(take_hurt, key, track), "heart-crack")


@cached
def hurt_card(key: str, kid: Kid) -> h.Node:
    def track_row(track: str, name: str) -> h.Node:
        healing = tap(heal, key, track) if kid.hurt(track) else {"disabled": "disabled"}
        return h.div(".track")[
            meter(name.capitalize(), kid.hurt(track), kid.limit(track)),
            w.button(f"Heal 1 {name} Hurt", healing, "minus", "bare outlined"),
            w.button(f"Take 1 {name} Hurt", tap(take_hurt, key, track), "plus", "bare outlined"),
        ]

    healing = href("roll", "kids", "any", **{"as": key, "using": "charming", "heal": "1"})
    return w.card(
        "Hurt",
        [track_row(*each) for each in TRACKS.items()],
        h.div(".row.even")[
            w.button("Rest", tap(recover, key, False), "armchair"),
            w.button("Sleep", tap(recover, key, True), "moon"),
            kid.healer and w.link("Heal someone", healing, "heart-handshake"),
        ],
    )


@cached
def condition(key: str, kid: Kid) -> h.Node:
    """What a kid who is not calm is doing, and the way back."""
    if kid.calm:
        return None
    options, now = play.reactions(kid), kid.overwhelmed or kid.losing_it
    chips = (w.chip(text, each == now, tap(react, key, each)) for each, text in options.items())
    crawl = {"as": key, "using": "insightful", "goal": "Crawl somewhere safer"}
    return h.section("#condition.card.urgent")[
        h.h2["It's all too much" if kid.overwhelmed else "Losing It!"],
        w.group("The GM picks, asks you, or rolls", chips, "list"),
        h.div(".row.even")[
            w.button("Roll for it", tap(roll_reaction, key, True), "dices"),
            "magic" in options and w.button("Roll, no magic", tap(roll_reaction, key, False)),
            now == "collapse" and w.link("Try to crawl", href("roll", "kids", "any", **crawl)),
            w.button("Things are calm", tap(calm_down, key), "check"),
        ],
    ]
