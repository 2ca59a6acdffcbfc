"""What a parcel holds, shown before anything is stored."""

from dataclasses import replace

import htpy as h

from highestdie.core.errors import RefusedError
from highestdie.core.game import Game
from highestdie.core.state import Character, Facts, State
from highestdie.formats import merging
from highestdie.formats.links import find_links
from highestdie.formats.parcels import Parcel, incoming_state
from highestdie.ui import times
from highestdie.ui import widgets as w
from highestdie.ui.games import SCREENS
from highestdie.ui.intents import intent, tap
from highestdie.ui.route import href
from highestdie.ui.screens import Page, banner
from highestdie.ui.session import Session

_STANDINGS = {
    "same": "You already have this character, exactly as they are here.",
    "newer": "You have this character, and this copy is newer than yours.",
    "older": "You have this character, and your copy is newer than this one.",
    "diverged": "You have this character, and both copies have changed since they parted.",
}


def on_screen(session: Session) -> Parcel:
    """The parcel from a file just opened, or else from the link in the address."""
    if isinstance(session.inbox, Parcel):
        return session.inbox
    found = find_links("#/c/" + "/".join(session.route.path[1:]))
    if not found.parcels:
        raise RefusedError(found.problems[0])
    return next(iter(found.parcels.values()))


def _all_facts(game: Game, state: State) -> Facts:
    if not isinstance(state, Character):
        raise RefusedError("This link holds something that can't be opened here.")
    return (
        ("Name", state.name),
        ("Who", state.summary),
        *game.facts(state),
        ("Notes", state.notes),
    )


def differences(game: Game, ours: State, theirs: State) -> h.Node:
    pairs = zip(_all_facts(game, ours), _all_facts(game, theirs), strict=True)
    rows = [
        h.div[
            h.dt[label],
            h.dd(dir="auto")[
                h.del_["Yours: ", old or "nothing"], h.ins["This copy: ", new or "nothing"]
            ],
        ]
        for (label, old), (_, new) in pairs
        if old != new
    ]
    return h.dl(".facts")[rows] if rows else w.hint("They differ only in bookkeeping.")


def page(session: Session) -> Page:
    parcel = on_screen(session)
    screens = SCREENS[parcel.game]
    (_, _), (_, summary), *facts = _all_facts(screens.game, parcel.state)
    ours = merging.counterpart(session.library, parcel)
    stands = merging.standing(session.library, parcel)
    label = {"new": "Keep this character", "same": "Open the sheet"}.get(stands, "Update mine")
    accept = w.button(label, {**tap(take, False), "data-testid": "accept"}, "check", "primary")
    compared = ours is not None and w.card(
        "Already on this phone",
        h.p[_STANDINGS[stands]],
        stands != "same"
        and (
            w.hint(
                f"Yours changed {times.ago(session, ours.changed)}, this copy "
                f"{times.ago(session, parcel.changed)}. An update can be undone."
            ),
            differences(screens.game, ours.state, incoming_state(parcel, ours.state)),
        ),
    )
    content = h.div(".stack", data_testid="preview")[
        banner(screens, parcel.state.title, summary),
        compared if ours else w.hint("This is a preview. Nothing is stored until you keep it."),
        w.card("", w.facts(tuple(facts))),
    ]
    dock = h.div(".dock.row.even")[
        w.button("Cancel", tap(cancel)),
        ours is not None and w.button("Keep both", tap(take, True)),
        accept,
    ]
    return Page(parcel.state.title, (content, dock), parcel.game, "characters")


@intent
def cancel(session: Session) -> None:
    session.go(href("characters"), replace=True)


@intent
def take(session: Session, both: bool) -> None:
    library, parcel = session.library, on_screen(session)
    record = merging.counterpart(library, parcel)
    if record is None or both:
        state = library.renamed(parcel.state, " (from link)") if record else parcel.state
        record = merging.keep(library, replace(parcel, state=state))
    elif record.deleted or merging.standing(library, parcel) != "same":
        merging.update(library, record, parcel, "Updated from a link.")
        session.toast = "Updated. Undo takes it back."
    session.ask("persist")
    session.go(href("sheet", record.id), replace=True)
