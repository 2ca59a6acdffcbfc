"""Random lists: our starter content, and a table's own in its place."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Annotated, NamedTuple

from highestdie.core.resources import read_text
from highestdie.core.schema import Id, Line, Size

Row = dict[str, str]
MOST_ROWS = 1_000
OwnLists = Annotated[
    dict[Id, Annotated[tuple[Annotated[dict[Id, Line], Size(12)], ...], Size(MOST_ROWS, 1)]],
    Size(40),
]


class ListKind(NamedTuple):
    """One of a game's lists."""

    id: str
    title: str
    columns: tuple[str, ...] = ("text",)
    required: tuple[str, ...] = ("text",)


@cache
def starter(package: str, list_id: str) -> tuple[Row, ...]:
    """The rows that we wrote. Each has an `id` that never passes to another entry."""
    return tuple(json.loads(read_text(package, f"content/{list_id}.json")))


class Lists(NamedTuple):
    """A game's lists, with any that a table has replaced."""

    package: str
    own: Mapping[str, tuple[Row, ...]]

    def rows(self, list_id: str) -> tuple[Row, ...]:
        return self.own.get(list_id) or starter(self.package, list_id)

    def column(self, list_id: str, name: str = "text", **matching: str) -> list[str]:
        """One column, of the rows that match where any do, and otherwise of them all."""
        rows = self.rows(list_id)
        fitting = [
            row
            for row in rows
            if all(row.get(key, "").lower() == value.lower() for key, value in matching.items())
        ]
        return [row.get(name, "") for row in fitting or rows]
