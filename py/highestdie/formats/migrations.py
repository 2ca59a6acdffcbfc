"""Bringing older saves up to the current format. Only here is anything read from its wording."""

from contextlib import suppress
from typing import Any

from highestdie.core.items import key_of
from highestdie.core.schema import Json
from highestdie.formats.versions import Migrations

_BOOKKEEPING_1 = (
    *(
        "Boundaries:",
        "Opponents:",
        "House rule o",
        "Arrived by link.",
        "Updated from a",
        "Deleted.",
    ),
    *("Brought back", "The table is set.", "Joined the story.", "A boundary was", "Rewound to"),
)
_MARKS_1 = {
    "Death is at stake: accepted": "lethal",
    "Takes the goal, and the full risk with it.": "full-risk",
    "Bargains for less of the goal and less of the risk.": "bargain",
}


def with_lineage(copy: Any) -> Any:
    """Format 1 knew which changes a copy had seen, but not which units they wrote."""
    if not isinstance(copy, dict) or "lineage" in copy:
        return copy
    plain, seen = dict(copy), copy.get("ancestry", {})
    state = copy.get("state", copy.get("character"))
    noted = isinstance(state, dict) and state.get("notes")
    lineage = {"seen": seen, "floor": seen, "apart": {"notes": seen} if noted else {}}
    plain["lineage"] = lineage | ({"writer": plain.pop("writer")} if "writer" in plain else {})
    plain.pop("ancestry", None)
    if isinstance(state, dict) and isinstance(state.get("party"), list):
        plain["state"] = {**state, "party": [*map(with_lineage, state["party"])]}
    return plain


def parcel_1(plain: Any) -> Any:
    plain = with_lineage(plain)
    return {k: v for k, v in plain.items() if k != "changed"} if isinstance(plain, dict) else plain


def _entry_1(entry: Json) -> Json:
    result, text = entry.get("result") or {}, entry.get("text", "")
    said = [*entry.get("details", ()), text if entry.get("kind") == "choice" else ""]
    if house := [each for each in result.get("reasons", ()) if each.startswith("House rule")]:
        result["house_rules"] = house
    added: Json = {
        "id": key_of(repr((entry.get("at"), entry.get("topic") or text, result.get("faces")))),
        "marks": [_MARKS_1[each] for each in said if each in _MARKS_1],
        "private": bool(entry.get("topic")) or text.startswith(_BOOKKEEPING_1),
    }
    collected = any(change[0][3:4] == ["received"] for change in entry.get("changes", ()))
    added["sent_by_another"] = collected or text.startswith("Updated from a")
    return {**entry, **{name: value for name, value in added.items() if value}}


def _page_1(page: Json) -> Json:
    entries = page.get("entries")
    for at, entry in enumerate(entries if isinstance(entries, list) else ()):
        # What is no entry stays as it is, for the reader to refuse.
        with suppress(AttributeError, LookupError, TypeError):
            page["entries"][at] = _entry_1(entry)
    return page


RECORD_MIGRATIONS: Migrations = {1: with_lineage}
PAGE_MIGRATIONS: Migrations = {1: _page_1}
