"""The fixed facts of character creation and of the GM's part."""

CULTURES = ("Onderban", "Quesolean", "Berudine", "Jugalian", "Unliving")
LESSER_DIE, GREATER_DIE = 8, 10
MOST_ESCAPADES = 3
ESCAPADE_TABLES = ("1-2", "3-4", "5-6")

OPEN_QUESTIONS = ("who", "what", "where", "why")
ADVICE = {
    "impossible": ("Impossible", "It can't be done that way. Find another."),
    "steps": ("Extra steps", "Something else has to happen first."),
    "cost": ("A cost", "It will work, and you will pay for it."),
    "safe": ("Safe", "It simply works."),
    "risk": ("A risk", "Something could go wrong. Roll to avoid it."),
}
PRINCIPLES = (
    "Pose problems without an answer in mind.",
    "Say the worst outcome aloud before the roll.",
    "Offer death as a stake now and then. The player may always decline.",
    "On a mixed result, let them trade some of the goal for a matching share of the risk.",
    "After every roll, raise the pressure.",
    "Give plenty of detail and scenery, above all what this character's background would notice.",
    "Where the rules run out, stop for a moment and agree a ruling.",
    "Lead the talk about boundaries. Anyone may ask to pause, cut or rewind, for pace or comfort.",
)
