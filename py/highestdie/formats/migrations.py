"""Bringing older saves up to the current format. Only here is anything read from its wording."""

from contextlib import suppress

from highestdie.core.items import key_of
from highestdie.core.schema import Json
from highestdie.formats.versions import Migrations

_MARKS_1 = {
    "Death is at stake: accepted": "lethal",
    "Takes the goal, and the full risk with it.": "full-risk",
    "Bargains for less of the goal and less of the risk.": "bargain",
}


def _entry_1(entry: Json) -> Json:
    result, text = entry.get("result") or {}, entry.get("text", "")
    said = [*entry.get("details", ()), text if entry.get("kind") == "choice" else ""]
    if house := [each for each in result.get("reasons", ()) if each.startswith("House rule")]:
        result["house_rules"] = house
    added = {
        "id": key_of(repr((entry.get("at"), entry.get("topic") or text, result.get("faces")))),
        "marks": [_MARKS_1[each] for each in said if each in _MARKS_1],
        "private": bool(entry.get("topic")) or text.startswith(("Boundaries:", "Opponents:")),
    }
    return {**entry, **{name: value for name, value in added.items() if value}}


def _page_1(page: Json) -> Json:
    entries = page.get("entries")
    for at, entry in enumerate(entries if isinstance(entries, list) else ()):
        # What is no entry stays as it is, for the reader to refuse.
        with suppress(AttributeError, TypeError):
            page["entries"][at] = _entry_1(entry)
    return page


RECORD_MIGRATIONS: Migrations = {1: dict}
PAGE_MIGRATIONS: Migrations = {1: _page_1}
