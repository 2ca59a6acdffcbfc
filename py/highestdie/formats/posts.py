"""Rolls, journal entries and sheets as forum posts, in which a player's words stay words."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from highestdie.core import Character, Entry, Game
from highestdie.core.dice import describe_pool
from highestdie.core.state import Facts

_GAP = "\u200b"
"""A zero-width space: it breaks a tag or a mention and leaves it looking the same."""


_MARKUP = re.compile(r"(https?://[\w./:?#&=%+,~-]*[^\W_])|[\\*_~`|\[\]<>#]")
DISCORD_LIMIT = 2_000


def _bbcode(text: str) -> str:
    return text.replace("[", f"[{_GAP}")


def _rpol(text: str) -> str:
    # RPoL has bracket commands of its own, such as private lines, beside its HTML.
    return _bbcode(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown(text: str) -> str:
    """An address stays as it is, since a backslash would become part of it."""
    text = _MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", "\n".join(text.splitlines()))
    text = re.sub(r"(?m)^(\s*)([-+=])", r"\1\\\2", text)
    return re.sub(r"(?m)^(\s*\d+)([.)])(?=\s)", r"\1\\\2", text)


def _discord(text: str) -> str:
    return markdown(text).replace("@", f"@{_GAP}")


class Style(NamedTuple):
    label: str
    escape: Callable[[str], str]
    bold: str
    italic: str
    link: str = "{}"
    most: int = 0
    """The most characters in one post, if there is a limit."""

    def strong(self, text: str) -> str:
        return self.bold.format(self.escape(" ".join(text.split())))

    def soft(self, text: str) -> str:
        return self.italic.format(self.escape(" ".join(text.split())))


STYLES = {
    "plain": Style("Plain", str, "{}", "{}"),
    "discord": Style("Discord", _discord, "**{}**", "*{}*", "<{}>", DISCORD_LIMIT),
    "bbcode": Style("BBCode", _bbcode, "[b]{}[/b]", "[i]{}[/i]", "[url]{}[/url]"),
    "rpol": Style("RPoL", _rpol, "<b>{}</b>", "<i>{}</i>"),
}


def entry_post(entry: Entry, style: Style) -> str:
    who = f"{style.strong(entry.who)}: " if entry.who.strip() else ""
    if not (result := entry.result):
        return f"{who}{style.escape(entry.text)}"
    faces = ", ".join(map(str, result.faces))
    source = ", typed dice" if entry.typed else ", sealed" if entry.call else ""
    how = describe_pool(result.pool) + source
    return "\n".join(
        (
            f"{who}{style.escape(result.title)}",
            *map(style.escape, entry.details),
            *map(style.escape, entry.claims),
            f"Rolled {faces} ({how}): {style.strong(result.headline)}",
            style.escape(result.story),
            *([style.soft(" ".join(result.reasons))] if result.reasons else []),
        )
    )


def entries_post(entries: Iterable[Entry], style: Style) -> str:
    return "\n\n".join(entry_post(entry, style) for entry in entries)


def facts_post(title: str, line: str, facts: Facts, style: Style, words: str = "") -> str:
    rows = [
        f"{style.strong(label + ':')} {style.escape('; '.join(text.splitlines()))}"
        for label, text in facts
        if text.strip()
    ]
    return "\n".join(
        filter(None, (style.strong(title), line and style.soft(line), style.escape(words), *rows))
    )


def sheet_post(game: Game, character: Character, style: Style) -> str:
    return facts_post(character.title, character.summary, game.facts(character), style)
