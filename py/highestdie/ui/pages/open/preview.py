"""What a parcel holds, shown before anything is stored."""

from dataclasses import replace

import htpy as h

from highestdie.core import Lists, Table
from highestdie.core.dealing import ready_character
from highestdie.formats.backups import Backup
from highestdie.formats.links import find_links
from highestdie.formats.parcels import Parcel, incoming_state
from highestdie.formats.records import Loose
from highestdie.games import GAMES
from highestdie.storage import merging
from highestdie.ui.kit import w
from highestdie.ui.pages.open import invitations
from highestdie.ui.parts.comparing import all_facts, differences
from highestdie.ui.parts.screens import SCREENS, Page, banner
from highestdie.ui.state import Seat, Session, href, intent, tap, times

_STANDINGS = {
    "same": "You already have this character, exactly as they are here.",
    "newer": "You have this character, and this copy is newer than yours.",
    "older": "You have this character, and your copy is newer than this one.",
    "diverged": "You have this character, and both copies have changed since they parted.",
}


def on_screen(session: Session) -> Parcel:
    """The parcel from a file just opened, or else from the link in the address."""
    if held := session.held(Parcel):
        return held
    found = find_links("#/c/" + "/".join(session.route.path[1:]))
    if not found.parcels:
        raise found.problems[0]
    return next(iter(found.parcels.values()))


@intent
def arrived(session: Session) -> None:
    """An invitation offers a character, which is stored nowhere until it is accepted."""
    if not session.held(Backup) and isinstance(
        table := (parcel := on_screen(session)).state, Table
    ):
        game = GAMES[parcel.game]
        lists = Lists(game.package, table.lists)
        session.hold(invitations.Offer(ready_character(game, table, session.dice, lists)))


def page(session: Session) -> Page:
    parcel = on_screen(session)
    action = {**tap(take, False), "data-testid": "accept"}
    if isinstance(parcel.state, Table):
        return invitations.invitation_page(
            session, parcel, parcel.state, action, join_as, tap(arrived)
        )
    if isinstance(parcel.state, Loose):
        return invitations.lists_page(parcel, parcel.state, action)
    screens = SCREENS[parcel.game]
    (_, _), (_, summary), *facts = all_facts(screens.game, parcel.state)
    ours = merging.counterpart(session.library, parcel)
    stands = merging.standing(session.library, parcel)
    label = {"new": "Keep this character", "same": "Open the sheet"}.get(stands, "Update mine")
    accept = w.button(label, action, "check", "primary")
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
    parcel = on_screen(session)
    if isinstance(parcel.state, Table):
        invitations.join(session, parcel, parcel.state)
    elif isinstance(parcel.state, Loose):
        invitations.adopt(session, parcel, parcel.state)
    else:
        _keep(session, parcel, both)
    session.ask(lambda browser: browser.persist())


@intent
def join_as(session: Session, seat: Seat) -> None:
    if isinstance(table := on_screen(session).state, Table):
        invitations.join_as(session, table, seat)


def _keep(session: Session, parcel: Parcel, both: bool) -> None:
    library = session.library
    record = merging.counterpart(library, parcel)
    if record is None or both:
        state = library.renamed(parcel.state, " (from link)") if record else parcel.state
        record = merging.keep(library, replace(parcel, state=state))
    elif record.deleted or merging.standing(library, parcel) != "same":
        merging.update(library, record, parcel, "Updated from a link.")
        session.toast = "Updated. Undo takes it back."
    session.go(href("sheet", record.id), replace=True)
