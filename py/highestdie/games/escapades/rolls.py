"""How Escapades rolls: the risk roll and the oracle."""

from collections.abc import Sequence
from dataclasses import dataclass

from highestdie.core import Choices, Result, RuleError
from highestdie.core import choices as read
from highestdie.core.dice import check_faces, describe_pool
from highestdie.core.reference import Switch
from highestdie.core.rolls import OUTCOMES, Bands, keep_highest

MAIN_DICE = (6, 8, 10, 12)
HINDERED_DIE, HELP_DIE = 4, 6
BANDS = Bands(partial=3, success=5)
HEADLINES = {"fail": "The full risk", "partial": "Mixed result", "success": "Success"}
STORIES = {
    "fail": "The goal slips away, and the risk lands in full.",
    "partial": "Take the goal and the whole risk with it, or bargain for less of both.",
    "success": "You get what you were after, and the risk misses you.",
}
FORTUNES = {
    -3: "it is as bad as it could be.",
    -2: "that is bad news.",
    -1: "that is a little awkward.",
    0: "it is neither good nor bad.",
    1: "that is a small mercy.",
    2: "that is good news.",
    3: "it could not have turned out better.",
}

NEUTRAL = Switch(
    "neutral",
    "The oracle's 3 and 4 are neutral",
    "They bring their surprise, and no good or bad fortune.",
    ("oracle",),
)
STEP_DOWN = Switch(
    "step-down",
    "Hindrance steps the die down",
    "A hindered die is one size smaller, so an expert keeps an edge.",
    ("risk",),
)
SWITCHES = (NEUTRAL, STEP_DOWN)


@dataclass(frozen=True)
class RiskRoll:
    """A roll to avoid a risk.

    >>> RiskRoll(die=8, helped=True).resolve([2, 5]).outcome
    'success'
    """

    die: int = 6
    helped: bool = False
    hindered: bool = False
    rules: tuple[str, ...] = ()

    outcomes = OUTCOMES

    def __post_init__(self) -> None:
        if self.die not in MAIN_DICE:
            hint = " A d4 comes from being hindered." if self.die == HINDERED_DIE else ""
            raise RuleError(f"The main die is a d6, d8, d10 or d12, not a d{self.die}.{hint}")

    @property
    def title(self) -> str:
        return f"Risk roll ({describe_pool(self.pool)})"

    @property
    def pool(self) -> tuple[int, ...]:
        main = self.die
        if self.hindered:
            main = self.die - 2 if STEP_DOWN.id in self.rules else HINDERED_DIE
        return (main, HELP_DIE) if self.helped else (main,)

    def resolve(self, faces: Sequence[int]) -> Result:
        total, reasons = keep_highest(self.pool, faces)
        if self.helped:
            reasons.insert(0, f"Help adds a d{HELP_DIE}.")
        stepped = self.hindered and self.pool[0] != HINDERED_DIE
        if self.hindered:
            cause = "House rule: hindered" if stepped else "Hindered"
            reasons.insert(0, f"{cause}, your d{self.die} becomes a d{self.pool[0]}.")
        outcome = BANDS.outcome(total)
        return Result(
            self.title,
            self.pool,
            tuple(faces),
            total,
            outcome,
            HEADLINES[outcome],
            STORIES[outcome],
            tuple(reasons),
            house_rules=tuple(reasons[:stepped]),
        )


@dataclass(frozen=True)
class Oracle:
    """A yes-or-no question.

    >>> Oracle().resolve([1]).headline
    'Yes, but…'
    """

    rules: tuple[str, ...] = ()

    title = "The oracle"
    pool = (6,)
    outcomes = ("yes", "no")

    def resolve(self, faces: Sequence[int]) -> Result:
        check_faces(self.pool, faces)
        (face,) = faces
        answer = "yes" if face % 2 else "no"
        fortune = {1: -3, 2: -2, 3: -1, 4: +1, 5: +2, 6: +3}[face]
        surprise = face in (3, 4)

        reasons = [f"{face} is {'odd' if face % 2 else 'even'}, so the answer is {answer}."]
        if surprise and NEUTRAL.id in self.rules:
            fortune = 0
            reasons.append("House rule: 3 and 4 are neutral.")
        else:
            reasons.append(f"Low is bad and high is good: fortune {fortune:+}.")

        joint = "and" if (answer == "yes") == (fortune > 0) else "but"
        story = FORTUNES[fortune]
        return Result(
            self.title,
            self.pool,
            (face,),
            face,
            answer,
            f"{answer.capitalize()}, {joint}…" if fortune else answer.capitalize(),
            (f"…{story}" if fortune else story.capitalize())
            + (" Something surprising comes with it." if surprise else ""),
            tuple(reasons),
            {"answer": answer, "fortune": str(fortune), "surprise": str(surprise).lower()},
            () if fortune else (reasons[-1],),
        )


def read_roll(move_id: str, choices: Choices) -> RiskRoll | Oracle:
    """The roll that a link's parameters ask for."""
    rules = read.several(choices, "rules", [switch.id for switch in SWITCHES])
    if move_id == "oracle":
        return Oracle(rules)
    die = read.word(choices, "die").removeprefix("d") or "6"
    if not die.isdecimal() or len(die) > 3:
        raise RuleError(f"“die” must be 6, 8, 10 or 12, not {die[:20]}.")
    return RiskRoll(int(die), read.flag(choices, "help"), read.flag(choices, "hindered"), rules)
