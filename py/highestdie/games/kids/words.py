"""Results and events of Kids in the City, in words."""

from highestdie.core import Choices, Result
from highestdie.core import choices as read
from highestdie.core.game import Wording
from highestdie.core.rolls import ResultWords, highest_die_words
from highestdie.core.state import Facts
from highestdie.games.kids import events
from highestdie.games.kids.moves import APPROACHES, LUCKY, MOVES, Track
from highestdie.games.kids.numbers import LOSING_IT, OVERWHELMED
from highestdie.games.kids.rolls import (
    HIGHEST_STAT,
    SAME_BANDS,
    SUBTRACT,
    SWITCHES,
    TRAVEL_ADDS,
    Step,
    signed,
)
from highestdie.language import in_a_row, label_for, tr, translated, trn

SONG = tr("A Performer's song")
HEADLINES = {
    "fail": tr("Fail"),
    "partial": tr("Partial"),
    "success": tr("Success"),
    "lucky": tr("Super lucky!"),
}
_STORIES = {
    "any": {
        "fail": tr("It doesn't work. The GM says what follows."),
        "partial": tr("It partly works, or it works with a catch."),
        "success": tr("It works. Even if the GM rules the idea out, you are no worse off."),
    },
    "fight": {
        "fail": tr("Nothing lands. The GM says what follows."),
        "partial": (
            tr("You deal {hurt} physical Hurt, but you are open to a counterattack or trouble.")
        ),
        "success": tr("You deal {hurt} physical Hurt and leave no opening to hit back."),
    },
    "insult": {
        "fail": tr("Your words bounce off. The GM says what follows."),
        "partial": (
            tr("It stings for {hurt} non-physical Hurt, but expect a comeback or other trouble.")
        ),
        "success": tr("It stings for {hurt} non-physical Hurt and leaves them with no comeback."),
    },
    "throw": {
        "fail": tr("It sails wide. The GM says what follows."),
        "partial": (
            tr("A hit for {hurt} physical Hurt, but you are open to a counterattack or trouble.")
        ),
        "success": tr("A clean hit for {hurt} physical Hurt, and nothing comes back at you."),
    },
    "steal": {
        "fail": tr("Caught in the act, and your hands are empty."),
        "partial": tr("It's in your hand, and they saw. Time to go!"),
        "success": tr("It's yours, and nobody saw a thing."),
    },
    "travel": {
        "fail": tr("You come face to face with exactly who, or what, you hoped to avoid."),
        "partial": tr(
            "Midway, unfriendly eyes find you from 15 feet or more. There may be a chase."
        ),
        "success": tr("Everyone arrives unseen."),
    },
    "anyway": {
        "fail": tr("You slip, and the trouble arrives. The GM says how."),
        "partial": tr("You falter. The GM names a price or a dilemma."),
        "success": tr("You pull it off, and the trouble passes you by."),
    },
}
_LUCK = tr("And it goes better than you had any right to hope.")
_REASONS: dict[str, str] = {
    Step.FOUR_IS_THREE: tr("Your 4 counts as 3 at -1."),
    Step.ADD_ONE: tr("At +3 you add 1, making {one_more}."),
    SUBTRACT.id: tr("House rule: -1 subtracts 1, making {one_less}."),
    TRAVEL_ADDS.id: (
        tr("House rule: knowing the {grounds} adds {bonus} ({lucky} at most), making {total}.")
    ),
}
_GENERAL_BANDS = {
    "fail": tr("House rule: on the general bands {total} is a fail, not a partial."),
    "partial": tr("House rule: on the general bands {total} is a partial, not a success."),
}
_OUTCOME_TERMS = {
    "fail": (tr("Fail"), tr("GM")),
    "partial": (tr("Partial"),),
    "lucky": (tr("Lucky"),),
}


def story(move_id: str, outcome: str, hurt: str = "1") -> str:
    if outcome == "lucky":
        return f"{story(move_id, 'success', hurt)} {_LUCK}"
    return _STORIES[move_id][outcome].format(hurt=hurt)


def _reason(step: str, result: Result) -> str:
    stat, advantage = int(result.basis["stat"]), int(result.basis.get("advantage", 0))
    grounds = [label_for(each) for each in result.basis.get("grounds", "").split(",") if each]
    past = max(0, stat + len(grounds) - HIGHEST_STAT)
    match step:
        case Step.HIGHEST:
            return highest_die_words(result)
        case Step.ADVANTAGE:
            return trn("Advantage adds {count} die.", "Advantage adds {count} dice.", advantage)
        case Step.HOME_GROUND if past:
            return trn(
                "You know the {grounds}, so {stat} rolls as +3 with {count} die more.",
                "You know the {grounds}, so {stat} rolls as +3 with {count} dice more.",
                past,
                grounds=in_a_row(grounds),
                stat=signed(stat),
            )
        case Step.HOME_GROUND:
            sentence = tr("You know the {grounds}, so {stat} rolls as {raised}.")
        case SAME_BANDS.id:
            sentence = _GENERAL_BANDS[result.outcome]
        case _:
            sentence = _REASONS[step]
    return sentence.format(
        grounds=in_a_row(grounds),
        bonus=len(grounds),
        stat=signed(stat),
        raised=signed(stat + len(grounds) - past),
        one_more=max(result.faces) + 1,
        one_less=max(result.faces) - 1,
        lucky=LUCKY,
        total=result.total,
    )


def _result(result: Result) -> ResultWords:
    reasons = {step: _reason(step, result) for step in result.steps}
    terms = [*_OUTCOME_TERMS.get(result.outcome, ())]
    if Step.ADVANTAGE in reasons:
        terms.append(tr("Advantage"))
    if "hurt" in result.facts:
        terms.append(tr("Hurt"))
    return ResultWords(
        "{move} ({using} {stat})".format(
            move=MOVES[result.move].name,
            using=label_for(result.basis.get("using", "stat")),
            stat=signed(int(result.basis["stat"])),
        ),
        HEADLINES[result.outcome],
        story(result.move, result.outcome, result.facts.get("hurt", "1")),
        tuple(reasons.values()),
        tuple(reasons[each.id] for each in SWITCHES if each.id in reasons),
        terms=tuple(terms),
    )


def _details(result: Result, choices: Choices, _names: Choices) -> Facts:
    advantages = [choices.get("advantage", ""), SONG if read.flag(choices, "song") else ""]
    approach = APPROACHES.get(result.basis.get("using", ""), "")
    return (
        (
            tr("Goal"),
            tr("Heal someone") if result.move == "any" and choices.get("heal") == "1" else "",
        ),
        (tr("How"), approach if result.move == "anyway" else ""),
        (
            tr("Advantage"),
            ", ".join(filter(None, advantages)) if "advantage" in result.basis else "",
        ),
    )


_TAKES = {
    Track.PHYSICAL: tr("Takes 1 physical Hurt ({hurt} of {limit})."),
    Track.NONPHYSICAL: tr("Takes 1 non-physical Hurt ({hurt} of {limit})."),
}
_NO_ROOM = {
    Track.PHYSICAL: tr("More physical Hurt, with no room left to mark it."),
    Track.NONPHYSICAL: tr("More non-physical Hurt, with no room left to mark it."),
}
_HEALS = {
    Track.PHYSICAL: tr("Heals 1 physical Hurt ({hurt} of {limit})."),
    Track.NONPHYSICAL: tr("Heals 1 non-physical Hurt ({hurt} of {limit})."),
}
_IMMUNE = {
    Track.PHYSICAL: tr("No effect: {name} takes no physical Hurt."),
    Track.NONPHYSICAL: tr("No effect: {name} takes no non-physical Hurt."),
}
_FOE_TAKES = {
    Track.PHYSICAL: tr("{name} takes {amount} physical Hurt."),
    Track.NONPHYSICAL: tr("{name} takes {amount} non-physical Hurt."),
}
_FOE_IS_OUT = {
    Track.PHYSICAL: tr("{name} takes {amount} physical Hurt, and is out!"),
    Track.NONPHYSICAL: tr("{name} takes {amount} non-physical Hurt, and is out!"),
}


def _hurt_taken(event: events.HurtTaken) -> str:
    marked = (_NO_ROOM if event.no_room else _TAKES)[event.track]
    sentences = [marked.format(hurt=event.hurt, limit=event.limit)]
    if event.loses_it:
        sentences.append(tr("Loses It!"))
    if event.overwhelmed:
        sentences.append(tr("It is all too much."))
    return " ".join(sentences)


def _hurt_healed(event: events.HurtHealed) -> str:
    return _HEALS[event.track].format(hurt=event.hurt, limit=event.limit)


def _reacted(event: events.Reacted) -> str:
    if event.reaction in OVERWHELMED:
        sentence = tr("Overwhelmed: {overwhelmed}.", overwhelmed=OVERWHELMED[event.reaction])
    else:
        sentence = tr("Losing It: {get}.", get=LOSING_IT.get(event.reaction, "…"))
    return tr("{sentence} (Rolled.)", sentence=sentence) if event.rolled else sentence


def _recovered(event: events.Recovered) -> str:
    sentences = [tr("Sleeps.") if event.slept else tr("Rests.")]
    if not event.rested:
        sentences.append(tr("House rule: it is not a Rest."))
    sentences += map(_hurt_healed, event.healed)
    if event.level_due:
        sentences.append(tr("Ready to Level Up!"))
    return " ".join(sentences)


def _levelled_up(event: events.LevelledUp) -> str:
    sentences = [tr("Level {level}! Both Hurt limits rise by 1.", level=event.level)]
    if event.stat:
        sentences.append(
            tr(
                "{stat} is now {stat_now}.",
                stat=label_for(event.stat),
                stat_now=signed(event.stat_now),
            )
        )
    if event.gift:
        sentences.append(tr("The GM's gift: {gift}", gift=event.gift))
    return " ".join(sentences)


def _foe_hurt(event: events.FoeHurt) -> str:
    if not event.amount:
        return tr("It passes straight through {name}.", name=translated(event.name))
    sentences = _IMMUNE if event.immune else _FOE_IS_OUT if event.out else _FOE_TAKES
    return sentences[event.track].format(name=translated(event.name), amount=event.amount)


WORDING = Wording(
    _result,
    HEADLINES,
    {
        events.HurtTaken: _hurt_taken,
        events.HurtHealed: _hurt_healed,
        events.Reacted: _reacted,
        events.PassedOut: lambda _: tr("Passes out."),
        events.CalmedDown: lambda _: tr("Things are calm again."),
        events.Recovered: _recovered,
        events.TooUpsetToRest: lambda _: tr("Rest and Sleep can't help until things are calm."),
        events.LevelledUp: _levelled_up,
        events.FoeHurt: _foe_hurt,
    },
    _details,
    {"grown-ups": tr("Along comes: {text}"), "places": tr("Nearby: {text}")},
)
