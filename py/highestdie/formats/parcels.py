"""A parcel: what a link or a shared file carries."""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated

from highestdie.core import State
from highestdie.core.ancestry import Ancestry
from highestdie.core.schema import Data, Id, Moment, Shape, decode
from highestdie.formats.records import Kind, state_types

SharedId = Annotated[str, Shape(re.compile("[0-9][0-9a-z]{0,39}"))]


@dataclass(frozen=True)
class Parcel(Data):
    kind: Kind
    game: Id
    id: SharedId
    state: State
    ancestry: Ancestry = field(default_factory=dict, hash=False)
    changed: Moment = 0
    with_notes: bool = False


def read_parcel(plain: object) -> Parcel:
    fields = plain if isinstance(plain, dict) else {}
    return decode(Parcel, plain, state_types(fields.get("kind"), fields.get("game")))


def incoming_state(parcel: Parcel, ours: State) -> State:
    """The parcel's state as it would replace ours. Notes that it left out stay as they are."""
    return parcel.state if parcel.with_notes else replace(parcel.state, notes=ours.notes)
