"""An episode's parts as the GM reads them, on the screen and on one sheet of paper."""

import htpy as h

from highestdie.core import Table
from highestdie.core.city import City
from highestdie.core.leading import only_talked_of
from highestdie.core.lore import Clock, Person
from highestdie.core.plots import Ending, Episode, PlannedScene
from highestdie.language import label_for, tr, translated
from highestdie.ui.kit import box, w
from highestdie.ui.parts import lore
from highestdie.ui.parts.faces import dial
from highestdie.ui.parts.screens import SCREENS
from highestdie.ui.state import Seat
from highestdie.wording.city import FATES

_MOST_AT_FULL_SIZE = 5
ENDINGS = {
    Ending.WON: tr("They win"),
    Ending.COSTLY: tr("They win at a cost"),
    Ending.LOST: tr("They lose"),
}


def said(label: str, text: str) -> h.Node:
    return bool(text.strip()) and h.p(".said", dir="auto")[h.b[label], " ", translated(text)]


def aloud(text: str) -> h.Node:
    return bool(text.strip()) and h.p(".aloud", dir="auto")[translated(text)]


def heading_of(episode: Episode, at: int) -> str:
    return (
        tr("The climax") if at == len(episode.scenes) - 1 else tr("Scene {number}", number=at + 1)
    )


def credit(episode: Episode) -> h.Node:
    aid = tr("Adventures, clocks and the timer are this app's aids, not rules of the game.")
    return w.hint(
        " ".join((aid, tr("This one is model-written."))) if episode.model_written else aid
    )


def person(seat: Seat, who: Person | None) -> h.Node:
    if not who:
        return None
    about = " ".join(filter(None, (translated(who.text), translated(who.manner))))
    words = h.p(dir="auto")[h.b[who.title], h.br, about]
    return box(".someone", lore.picture(SCREENS[seat.game.id], who), words)


def opponent(seat: Seat, city: City, episode: Episode) -> h.Node:
    foe = city.get(Person, episode.opponent)
    parts = (part for part, _ in seat.game.opponent_parts)
    return foe is not None and (
        person(seat, foe),
        said(tr("Wants"), foe.motive),
        [said(label_for(part), getattr(foe, part, "")) for part in parts],
    )


def last_time(who: Person | None) -> h.Node:
    return who is not None and said(tr("From before"), FATES[who.fate] if who.fate else "")


def people(seat: Seat, city: City, episode: Episode, scene: PlannedScene) -> h.Node:
    foe = episode.opponent if scene is episode.scenes[-1] else ""
    absent = only_talked_of(city, scene)
    here = (city.get(Person, key) for key in (scene.person, scene.visitor, foe) if key != absent)
    part = said(tr("Their part"), scene.role), last_time(city.get(Person, scene.person))
    return [person(seat, each) for each in here], part


def risks(scene: PlannedScene) -> h.Node:
    return [
        said(f"{translated(each.goal)}.", tr("Risk: {risk}.", risk=translated(each.risk)))
        for each in scene.tries
        if each.goal
    ]


def scene_in_full(seat: Seat, city: City, episode: Episode, scene: PlannedScene) -> h.Node:
    return (
        said(tr("Where"), city.name_of(scene.place)),
        aloud(scene.aloud),
        people(seat, city, episode, scene),
        said(tr("In the way"), scene.obstacle),
        risks(scene),
        said(tr("Clue"), scene.clue),
    )


def clock(of: Clock, about: str, *controls: h.Node) -> h.Node:
    words = h.p(dir="auto")[h.b[of.title], h.br, about]
    return box(".someone", dial(of.filled, of.segments), words, controls)


def hooks(episode: Episode) -> h.Node:
    return [said(f"{each.name}.", each.text) for each in episode.hooks]


def plan(episode: Episode) -> h.Node:
    steps = [h.li(dir="auto")[translated(each)] for each in episode.plan if each.strip()]
    return bool(steps) and h.ol(".plan")[steps]


def endings(episode: Episode) -> h.Node:
    told = [said(f"{label}.", episode.words_for(each)) for each, label in ENDINGS.items()]
    return told, said(tr("After a loss."), episode.sequel)


def on_one_sheet(seat: Seat) -> h.Node:
    """Alone of all prints it holds secrets, and says so."""
    table = seat.holding(Table)
    episode, city = table.needs_episode(), table.city
    scenes = [
        h.section[
            each is episode.scenes[-1] and said(tr("The twist."), episode.twist),
            h.h2(dir="auto")[f"{heading_of(episode, at)}: {translated(each.title)}"],
            scene_in_full(seat, city, episode, each),
        ]
        for at, each in enumerate(episode.scenes)
    ]
    return box(
        ".one-sheet.long" if len(episode.scenes) > _MOST_AT_FULL_SIZE else ".one-sheet",
        h.header[
            h.h1(dir="auto")[translated(episode.title) or table.title], h.b[tr("For the GM alone")]
        ],
        h.div[
            h.section[aloud(episode.opening), said(tr("Goal"), episode.goal)],
            h.section[h.h2[tr("Against them")], opponent(seat, city, episode), plan(episode)],
            scenes,
            h.section[h.h2[tr("Endings")], endings(episode)],
            credit(episode),
        ],
    )
