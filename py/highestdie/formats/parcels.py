"""A parcel: what a link or a shared file carries."""

import re
from dataclasses import dataclass, field
from typing import Annotated

from highestdie.core import State
from highestdie.core.lineage import Lineage
from highestdie.core.schema import Data, Id, Shape, decode
from highestdie.formats.records import Kind, state_types

SharedId = Annotated[str, Shape(re.compile("[0-9][0-9a-z]{0,39}"))]


@dataclass(frozen=True)
class Parcel(Data):
    kind: Kind
    game: Id
    id: SharedId
    state: State
    lineage: Lineage = field(default_factory=Lineage)
    with_notes: bool = False
    by_gm: bool = False


def read_parcel(plain: object) -> Parcel:
    fields = plain if isinstance(plain, dict) else {}
    return decode(Parcel, plain, state_types(fields.get("kind"), fields.get("game")))
