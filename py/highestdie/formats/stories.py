"""A journal as a Markdown story."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from highestdie.core.journal import Entry
from highestdie.formats.posts import Style, entry_post, markdown


def _escape(text: str) -> str:
    return markdown(text).replace("&", "\\&")


_STYLE = Style("Markdown", _escape, "**{}**", "*{}*")


def _unexplained(entry: Entry) -> Entry:
    """A story needs the dice, but not the arithmetic, unless a house rule had a hand in it."""
    if not entry.result:
        return entry
    reasons = tuple(each for each in entry.result.reasons if each.startswith("House rule"))
    return replace(entry, result=replace(entry.result, reasons=reasons))


def write_story(title: str, entries: Iterable[Entry], day_of: Callable[[int], str]) -> str:
    """Notes read as prose, rolls as quotations, and what was undone is struck through.

    What was rewound is left out: the group chose not to have it in their story.
    """
    blocks, day = [f"# {_escape(' '.join(title.split()))}"], ""
    for entry in entries:
        if day_of(entry.at) != day:
            day = day_of(entry.at)
            blocks.append(f"## {day}")
        if entry.rewound:
            continue
        if entry.kind == "scene" and not entry.struck:
            blocks.append(f"### {_escape(' '.join(entry.text.split()))}")
            continue
        told = (
            _escape(entry.text) if entry.kind == "note" else entry_post(_unexplained(entry), _STYLE)
        )
        lines = [line.strip() for line in told.splitlines() if line.strip()]
        lines = [f"~~{line}~~" if entry.struck else line for line in lines]
        blocks.append("  \n".join(f"> {line}" if entry.result else line for line in lines))
    return "\n\n".join(blocks) + "\n"
