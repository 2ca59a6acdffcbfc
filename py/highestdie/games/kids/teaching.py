"""Kids in the City for someone who has never played anything like it."""

from highestdie.games.kids.moves import GENERAL_BANDS, LUCKY

LESSONS = (
    (
        "Say what you try",
        "The GM, or game master, describes the city. You say what your kid does about it.",
    ),
    (
        "Roll if it could go wrong",
        "The better your kid is at that kind of thing, the more dice you get. The highest counts.",
    ),
    (
        "High is good",
        f"Usually a {GENERAL_BANDS.success} just works, and a {GENERAL_BANDS.partial} or "
        f"{GENERAL_BANDS.success - 1} works "
        "with a catch. Anything lower fails, and the story takes a turn.",
    ),
)
TERMS = (
    ("GM", "The game master: the person who describes the world and plays everyone else in it."),
    ("Stat", "How good your kid is at one kind of thing. A higher stat rolls more dice."),
    ("d6", "A six-sided die. 3d6 is three of them, and the highest counts."),
    ("Move", "A kind of action, such as Fight. Each has its own numbers for how well it goes."),
    ("Advantage", "Something in your favour, agreed with the GM. It adds dice."),
    ("Song", "A friend who is a Performer can sing for you, which is an advantage."),
    ("Fail", "It doesn't work, and the GM says what goes wrong."),
    ("Partial", "It half works, or works at a price that the GM names."),
    (
        "Lucky",
        f"A total of {LUCKY}, which only a very high stat reaches. It goes better than hoped.",
    ),
    ("Hurt", "Physical Hurt is knocks and scrapes. Non-physical Hurt is fright and upset."),
    ("Losing It", "What happens when a Hurt track fills: your kid panics until things are calm."),
    ("Rest", "A quiet while in the story. It removes some Hurt, and so does Sleep."),
    ("Posts", "Your messages in the forum thread. Enough of them earn a level."),
)
SYNONYMS = (
    ("hurt", "damage harm wound injury hp health"),
    ("armour", "armor"),
    ("losing it", "panic stress fear"),
    ("opponent", "enemy monster npc"),
    ("fight", "attack combat"),
    ("level", "xp experience advancement"),
    ("post", "ooc out of character"),
    ("advantage", "bonus help"),
    ("sleep", "healing recover"),
)
