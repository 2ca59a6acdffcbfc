"""A parcel: what a link or a shared file carries."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any

from highestdie.core import State
from highestdie.core.calls import Call, Picks
from highestdie.core.lineage import Lineage
from highestdie.core.schema import Data, Id, Line, Name, Shape, Size, decode
from highestdie.core.table import MOST_SEATED
from highestdie.formats.records import Kind, state_types

SharedId = Annotated[str, Shape(re.compile("[0-9][0-9a-z]{0,39}"))]


@dataclass(frozen=True)
class Patch(Data):
    """The units of a sheet that have changed since its lineage's floor."""

    id: SharedId
    lineage: Lineage
    units: Annotated[dict[Line, Any], Size(500)] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Answer(Data):
    """A roll, called for or not. Whoever reads it works out the result."""

    move: Id
    faces: Annotated[tuple[int, ...], Size(20)]
    choices: Picks = field(default_factory=dict, hash=False)
    id: Name = ""
    call: Name = ""
    typed: bool = False
    marks: Annotated[tuple[Id, ...], Size(20)] = ()
    since: Annotated[tuple[Line, ...], Size(12)] = ()
    """What followed it."""


MOST_RELAYS, MOST_RELAY = 4, 48
Relay = Annotated[
    str, Shape(re.compile(rf"(?=.{{1,{MOST_RELAY}}}$)wss?://[a-z0-9.-]+(:\d+)?(/[\w./-]*)?"))
]
Relays = Annotated[tuple[Relay, ...], Size(MOST_RELAYS)]


@dataclass(frozen=True)
class Ticket(Data):
    """The way into a live table. With no relays, it is on the site's own."""

    keys: Annotated[str, Shape(re.compile("[A-Za-z0-9+/]{86}=="))]
    """The GM's public key, then the table's key, in Base64."""
    table: SharedId
    relays: Relays = ()


@dataclass(frozen=True)
class Parcel(Data):
    kind: Kind
    game: Id
    id: SharedId
    state: State
    lineage: Lineage = field(default_factory=Lineage)
    with_notes: bool = False
    by_gm: bool = False
    call: Call | None = None
    answer: Answer | None = None
    party: Annotated[tuple[Patch, ...], Size(MOST_SEATED)] = ()
    ticket: Ticket | None = None


def read_parcel(plain: object) -> Parcel:
    fields = plain if isinstance(plain, dict) else {}
    return decode(Parcel, plain, state_types(fields.get("kind"), fields.get("game")))
