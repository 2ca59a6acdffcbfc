"""A journal as a Markdown story."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from highestdie.core import Entry, EntryKind
from highestdie.formats.posts import Style, entry_post, markdown


def _escape(text: str) -> str:
    return markdown(text).replace("&", "\\&")


_STYLE = Style("Markdown", _escape, "**{}**", "*{}*")


def _unexplained(entry: Entry) -> Entry:
    """A story needs the dice, but not the arithmetic, unless a house rule had a hand in it."""
    if not entry.result:
        return entry
    return replace(entry, result=replace(entry.result, reasons=entry.result.house_rules))


def write_story(title: str, entries: Iterable[Entry], day_of: Callable[[int], str]) -> str:
    """Notes read as prose, rolls as quotations, and what was undone is struck through."""
    blocks, day = [f"# {_escape(' '.join(title.split()))}"], ""
    for entry in entries:
        if day_of(entry.at) != day:
            day = day_of(entry.at)
            blocks.append(f"## {day}")
        if entry.kind is EntryKind.SCENE and not entry.struck:
            blocks.append(f"### {_escape(' '.join(entry.text.split()))}")
            continue
        prose = entry.kind is EntryKind.NOTE
        told = _escape(entry.text) if prose else entry_post(_unexplained(entry), _STYLE)
        lines = [line.strip() for line in told.splitlines() if line.strip()]
        lines = [f"~~{line}~~" if entry.struck else line for line in lines]
        blocks.append("  \n".join(f"> {line}" if entry.result else line for line in lines))
    return "\n\n".join(blocks) + "\n"
