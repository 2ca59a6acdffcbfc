"""The risk roll and the oracle: their choices, and what may follow their results."""

import htpy as h
from markupsafe import Markup

from highestdie.core import choices as read
from highestdie.core.errors import RuleError
from highestdie.core.journal import Entry
from highestdie.games.escapades import making, rolls
from highestdie.games.escapades.harm import require_alive
from highestdie.games.escapades.hero import Edge, Hero, chosen, edges
from highestdie.ui import asking, seats
from highestdie.ui import widgets as w
from highestdie.ui.asking import Asked, Shown
from highestdie.ui.escapades import harm, prompts
from highestdie.ui.html import box, cached
from highestdie.ui.intents import intent, tap
from highestdie.ui.screens import QuickChoice, QuickRoll
from highestdie.ui.session import Session

_DIE_OPTIONS = tuple((str(sides), f"d{sides}") for sides in rolls.MAIN_DICE)
QUICK = (
    QuickRoll(
        "risk",
        "Roll",
        "risk",
        (
            QuickChoice("die", "Die", _DIE_OPTIONS, "6"),
            QuickChoice("help", "Helped"),
            QuickChoice("hindered", "Hindered"),
        ),
    ),
    QuickRoll("oracle", "Oracle", "oracle"),
)
# Each group on the sheet: its question, the link parameter it stands for, and its journal label.
_GROUPS = {
    "applies": ("What applies? The larger die counts", "die", "Drawing on"),
    "helps": ("What helps? Any of these adds one d6", "help", "Helped by"),
    "hinders": ("Does anything hinder you?", "hindered", "Hindered by"),
}
_FULL_RISK = "Takes the goal, and the full risk with it."
_BARGAIN = "Bargains for less of the goal and less of the risk."
_DEATH = "Death is at stake"


def roll_choices(session: Session, asked: Asked) -> h.Node:
    roll = asked.roll
    if not isinstance(roll, rolls.RiskRoll):
        return w.param_field(session, "Your question, if you want it written", "question")
    if asked.seat:
        hero = asked.seat.holding(Hero)
        picks: h.Node = [_group(session, hero, name) for name in _GROUPS]
    else:
        toggles = (
            w.toggle("Helped", "help", roll.helped),
            w.toggle("Hindered", "hindered", roll.hindered),
        )
        picks = (
            w.pick_one("Main die", "die", _DIE_OPTIONS, str(roll.die), "joined"),
            w.hint("A d6, or the die of an occupation or culture that applies."),
            w.group("Help and hindrance", toggles, "pairs"),
        )
    lethal = read.flag(asked.choices, "death")
    stakes = w.fold(
        "stakes",
        "Write the goal and the risk",
        w.param_field(session, "Goal", "goal"),
        w.param_field(session, "Worst outcome", "risk"),
        w.row(w.chip(_DEATH, lethal, tap(stake_death, not lethal))),
    )
    return lethal and _consent(session, asked), picks, box(".folds.inner", stakes)


@intent
def mark(session: Session, group: str, key: str) -> None:
    """Tap something on the sheet. From then on the sheet decides, not the link."""
    keys = {*session.route.params.get(group, "").split(",")} ^ {key}
    session.choose({group: ",".join(sorted(keys - {""})) or None, _GROUPS[group][1]: None})


def _group(session: Session, hero: Hero, name: str) -> Markup:
    params = session.route.params
    return _drawn_group(hero, name, params.get(name, ""), params.get(_GROUPS[name][1], "0"))


@cached
def _drawn_group(hero: Hero, name: str, marked: str, called: str) -> h.Node:
    question, parameter, _ = _GROUPS[name]
    on = () if called != "0" else chosen(hero, {name: marked}, name)
    chips = [_edge(name, edge, edge in on) for edge in edges(hero)[name] if edge.name]
    if called not in ("0", ""):
        label = f"d{called.lstrip('dD')}" if name == "applies" else "Yes"
        chips.insert(0, w.chip(label, True, tap(w.choose, parameter, None), "As the link asks"))
    return w.group(question, chips, f"pairs {name}")


def _edge(group: str, edge: Edge, on: bool) -> Markup:
    label = f"{edge.name} d{edge.die}" if edge.die else edge.name
    return w.chip(label, on, tap(mark, group, edge.key), edge.note)


@intent
def stake_death(session: Session, lethal: bool) -> None:
    session.choose({"death": "1" if lethal else None})
    session.ask("focus", "consent")


@intent
def decline_death(session: Session) -> None:
    session.choose({"death": None, "risk": None})
    session.toast = "Death is off the table. Ask the GM for another risk."


def _stakes(asked: Asked) -> str:
    return f"{asked.seat.key if asked.seat else ''} {asked.choices.get('risk', '')}"


@intent
def consent(session: Session, stakes: str) -> None:
    """Consent is held by the tab, not the URL, so that no link can give it for you."""
    session.agreed = stakes


def _consent(session: Session, asked: Asked) -> h.Node:
    if session.agreed == _stakes(asked):
        return h.p(".stakes")["You have accepted death as the risk of this roll."]
    return h.div("#consent.card.urgent")[
        h.h2[_DEATH],
        h.p["This is yours to decide. Say no, and the GM names another risk."],
        h.div(".row.even")[
            w.button("I accept the risk", tap(consent, _stakes(asked))),
            w.button("No, not death", tap(decline_death)),
        ],
    ]


def details(session: Session, asked: Asked) -> tuple[tuple[str, str], ...]:
    if asked.move != "risk":
        return ()
    said = []
    if asked.seat:
        require_alive(hero := asked.seat.holding(Hero))
        for name, (_, parameter, label) in _GROUPS.items():
            if parameter not in session.route.params:
                said.append(
                    (label, "; ".join(e.name for e in chosen(hero, asked.choices, name))[:1900])
                )
    if read.flag(asked.choices, "death"):
        if session.agreed != _stakes(asked):
            session.ask("focus", "consent")
            raise RuleError("Death is at stake. Accept that risk, or decline it, before you roll.")
        session.agreed = ""
        said.append((_DEATH, "accepted"))
    return tuple(said)


@intent
def settle(session: Session, key: str, told: str) -> None:
    seat = seats.find(session, key)
    seats.change(session, seat, seat.state, Entry(told, "choice"))
    session.ask("announce", told)


@intent
def surprise(session: Session, key: str) -> None:
    seat = seats.find(session, key)
    hero = seat.state if isinstance(seat.state, Hero) else None
    detail = making.surprising_detail(hero, session.dice, seats.own_lists(session, seat.game, seat))
    settle(session, key, f"Surprise: {detail}")


def after_roll(session: Session, asked: Asked, shown: Shown) -> h.Node:
    seat, result = asking.keeper(session, asked), shown.entry.result
    ideas = []
    if asked.seat and result and result.outcome == "partial":
        ideas.append("lesser-risks")
    if seat.member and asked.move == "risk":
        ideas.append("escalations")
    choices = _players_choices(session, asked, shown)
    return choices, bool(ideas) and prompts.buttons(seat.record.id, *ideas)


def _players_choices(session: Session, asked: Asked, shown: Shown) -> h.Node:
    result, key = shown.entry.result, asking.keeper(session, asked).key
    if result is None:
        return None
    if result.facts.get("surprise") == "true":
        label = "Draw another detail" if shown.since else "Draw a surprising detail"
        return w.row(w.button(label, tap(surprise, key), "sparkles"))
    taken = next((each.text for each in shown.since if each.kind == "choice"), "")
    if result.outcome == "partial" and not taken:
        return box(
            ".row.even",
            w.button("Take the goal and the full risk", tap(settle, key, _FULL_RISK)),
            w.button("Bargain for less of both", tap(settle, key, _BARGAIN)),
        )
    if result.outcome in ("fail", "partial") and asked.seat:
        lethal = f"{_DEATH}: accepted" in shown.entry.details and taken != _BARGAIN
        # What was bargained down, or would have killed, is no name for an injury.
        as_written = taken != _BARGAIN and not lethal
        risk = asked.choices.get("risk", "") if as_written else ""
        return harm.consequences(session, key, asked.seat.holding(Hero), risk, lethal)
    return None
