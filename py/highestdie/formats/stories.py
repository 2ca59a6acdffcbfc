"""A journal as a Markdown story."""

from collections.abc import Callable, Iterable

from highestdie.core import Entry, EntryKind
from highestdie.formats.posts import Style, markdown


def _escape(text: str) -> str:
    return markdown(text).replace("&", "\\&")


_STYLE = Style("Markdown", _escape, "**{}**", "*{}*")


def _as_prose(entry: Entry, named: bool) -> str:
    """A story needs the outcome, and the dice only in passing."""
    who = f"{_STYLE.strong(entry.who)}: " if named and entry.who else ""
    if not (result := entry.result):
        return _escape(entry.text) if entry.kind is EntryKind.NOTE else who + _escape(entry.text)
    dice = f"{result.title}: {', '.join(map(str, result.faces))}. {' '.join(result.house_rules)}"
    outcome = (
        f"{_STYLE.strong(result.headline)} {_escape(result.story.removeprefix('…'))} "
        f"{_STYLE.soft(dice)}"
    )
    return who + "\n".join((*map(_escape, entry.details), outcome))


def recap_line(entry: Entry) -> str:
    """An entry in one line."""
    who = f"{entry.who}: " * bool(entry.who)
    if not (result := entry.result):
        return who + " ".join(entry.text.split())
    return f"{who}{result.title}, rolling {', '.join(map(str, result.faces))}. {result.headline}"


def write_story(title: str, entries: Iterable[Entry], day_of: Callable[[int], str]) -> str:
    """Notes read as prose, and rolls as quotations."""
    blocks, day = [f"# {_escape(' '.join(title.split()))}"], ""
    entries = list(entries)
    named = len({each.who for each in entries} - {""}) > 1
    for entry in entries:
        if day_of(entry.at) != day:
            day = day_of(entry.at)
            blocks.append(f"## {day}")
        if entry.kind is EntryKind.SCENE:
            blocks.append(f"### {_escape(' '.join(entry.text.split()))}")
            continue
        lines = [line.strip() for line in _as_prose(entry, named).splitlines() if line.strip()]
        blocks.append("  \n".join(f"> {line}" if entry.result else line for line in lines))
    return "\n\n".join(blocks) + "\n"
