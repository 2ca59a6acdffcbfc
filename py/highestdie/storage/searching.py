"""Searching a journal for words. It stores none, so its events are worded as they are met."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from highestdie.core import Entry, Event, RefusedError
from highestdie.core.events import Amendment
from highestdie.core.schema import decode
from highestdie.core.searching import folded, words_of
from highestdie.core.throwing import Rolled
from highestdie.formats.records import Record
from highestdie.formats.versions import dump, parse
from highestdie.storage.shelf import PAGE, Shelf, page_key
from highestdie.wording.events import recap_lines, sentence
from highestdie.wording.rolls import details

_UNWORDED = ("id", "at", "about", "table", "character")


@lru_cache(maxsize=2_048)
def _words(event_text: str) -> str:
    """Most rolls are worded just as some earlier one was."""
    try:
        event = decode(Event, parse(event_text))
    except RefusedError:
        return ""
    said = (sentence(event), *recap_lines(event))
    if isinstance(event, Rolled):
        result = event.result
        said = (result.title, result.headline, result.story, *result.reasons, *details(event))
    return "" if isinstance(event, Amendment) else folded("\n".join((event.who, *said)))


def _entry_words(entry_text: str) -> str:
    event = parse(entry_text).get("event")
    if not isinstance(event, dict):
        return ""
    return _words(dump({name: value for name, value in event.items() if name not in _UNWORDED}))


class _Read(NamedTuple):
    """A page as it was stored, and the words of each of its entries, apart and together."""

    stored: str | None
    entries: dict[int, str]
    together: str


class Search:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._pages: dict[str, _Read] = {}

    def matches(
        self, record: Record, before: int | None, query: str, effort: float = math.inf
    ) -> Iterator[Entry | None]:
        """Entries that have all of some words. None means that `effort` pages have been opened.

        What was learnt is kept, so asking again goes further.
        """
        shelf = self._shelf
        if not (words := words_of(query)):
            entries = shelf.entries(record, before)
            yield from (each for each in entries if not isinstance(each.event, Amendment))
            return
        end = record.entries if before is None else min(before, record.entries)
        for index in range((end - 1) // PAGE, record.first // PAGE - 1, -1):
            key = page_key(record.id, index)
            stored = shelf.store.get(key)
            if key not in self._pages or self._pages[key].stored != stored:
                if effort <= 0:
                    yield None
                    return
                effort -= 1
                texts = sorted(shelf.page_texts(record.id, index).items(), reverse=True)
                worded = {n: _entry_words(text) for n, text in texts}
                self._pages[key] = _Read(stored, worded, "\n".join({*worded.values()}))
            if not all(w in self._pages[key].together for w in words):
                continue
            for n, text in self._pages[key].entries.items():
                if (
                    n < end
                    and all(w in text for w in words)
                    and (entry := shelf.entry(record.id, n))
                ):
                    yield entry
