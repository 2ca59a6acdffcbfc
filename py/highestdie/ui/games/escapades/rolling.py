"""The risk roll and the oracle: their choices, and what may follow their results."""

from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from highestdie.core import Entry, EntryKind
from highestdie.core import choices as read
from highestdie.games.escapades import making, rolls
from highestdie.games.escapades.harm import Cost, Mark, cost, require_alive, staked
from highestdie.games.escapades.hero import Edge, Hero, chosen, edges
from highestdie.ui.games.escapades import harm, prompts
from highestdie.ui.kit import box, w
from highestdie.ui.parts.screens import QuickChoice, QuickRoll, Said
from highestdie.ui.state import Seat, Session, asking, intent, seats, tap
from highestdie.ui.state.asking import Asked, Shown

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
_SETTLEMENTS = {
    Mark.FULL_RISK: (
        "Take the goal and the full risk",
        "Takes the goal, and the full risk with it.",
    ),
    Mark.BARGAIN: (
        "Bargain for less of both",
        "Bargains for less of the goal and less of the risk.",
    ),
}
_DEATH = "Death is at stake"


class _Consent(NamedTuple):
    """It is held by the tab, not the URL, so that no link can give it for you."""

    stakes: str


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
    question, parameter, _ = _GROUPS[name]
    marked, called = session.route.params.get(name, ""), session.route.params.get(parameter, "0")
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
    session.focus("consent")


@intent
def decline_death(session: Session) -> None:
    session.choose({"death": None, "risk": None})
    session.toast = "Death is off the table. Ask the GM for another risk."


def _stakes(asked: Asked) -> str:
    return f"{asked.seat.key if asked.seat else ''} {asked.choices.get('risk', '')}"


@intent
def consent(session: Session, stakes: str) -> None:
    session.hold(_Consent(stakes))


def _consent(session: Session, asked: Asked) -> h.Node:
    if session.held(_Consent) == (_stakes(asked),):
        return h.p(".stakes")["You have accepted death as the risk of this roll."]
    return h.div("#consent.card.urgent")[
        h.h2[_DEATH],
        h.p["This is yours to decide. Say no, and the GM names another risk."],
        h.div(".row.even")[
            w.button("I accept the risk", tap(consent, _stakes(asked))),
            w.button("No, not death", tap(decline_death)),
        ],
    ]


def details(session: Session, asked: Asked) -> Said:
    if asked.move != "risk":
        return Said()
    said = []
    if asked.seat:
        require_alive(hero := asked.seat.holding(Hero))
        for name, (_, parameter, label) in _GROUPS.items():
            if parameter not in session.route.params:
                named = "; ".join(each.name for each in chosen(hero, asked.choices, name))
                said.append((label, named[:1900]))
    lethal, agreed = read.flag(asked.choices, "death"), session.held(_Consent) == (_stakes(asked),)
    if lethal and not agreed:
        session.focus("consent")
    marks = staked(lethal, agreed)
    session.drop(_Consent)
    return Said((*said, (_DEATH, "accepted" * bool(marks))), marks)


@intent
def settle(session: Session, seat: Seat, mark: Mark) -> None:
    entry = Entry(_SETTLEMENTS[mark][1], EntryKind.CHOICE, marks=(mark,))
    session.announce(seats.tell(session, seat, entry).text)


@intent
def surprise(session: Session, seat: Seat) -> None:
    hero = seat.state if isinstance(seat.state, Hero) else None
    detail = making.surprising_detail(hero, session.dice, seats.own_lists(session, seat.game, seat))
    session.announce(seats.tell(session, seat, Entry(f"Surprise: {detail}", EntryKind.CHOICE)).text)


def after_roll(session: Session, asked: Asked, shown: Shown) -> h.Node:
    seat = asking.keeper(session, asked)
    ideas = []
    if asked.seat and shown.result.outcome == "partial":
        ideas.append("lesser-risks")
    if seat.member and asked.move == "risk":
        ideas.append("escalations")
    choices = _players_choices(session, asked, seat, shown)
    return choices, bool(ideas) and prompts.buttons(seat.host, *ideas)


def _players_choices(session: Session, asked: Asked, seat: Seat, shown: Shown) -> h.Node:
    if shown.result.facts.get("surprise") == "true":
        label = "Draw another detail" if shown.since else "Draw a surprising detail"
        return w.row(w.button(label, tap(surprise, seat), "sparkles"))
    due = cost(shown.result.outcome, shown.marks)
    if due is Cost.UNSETTLED:
        ways = [w.button(label, tap(settle, seat, way)) for way, (label, _) in _SETTLEMENTS.items()]
        return box(".row.even", ways)
    if due is Cost.NOTHING or not asked.seat:
        return None
    # What was bargained down, or would have killed, is no name for an injury.
    risk = asked.choices.get("risk", "") if due is Cost.AS_NAMED else ""
    return harm.consequences(session, seat, risk, due is Cost.DEATH)
