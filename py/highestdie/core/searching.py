"""Searching as people type: accents, case and the kind of apostrophe make no difference."""

import re
import unicodedata
from functools import lru_cache

_IGNORED = re.compile("[\u0300-\u036f'\u2018\u2019\u02bc`\xad\u202a-\u202e\u2066-\u2069]")
_MOST_ASKED = 200


def folded(text: str) -> str:
    """
    >>> folded("Protégé can’t") == folded("PROTEGE can't")
    True
    """
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text.replace("\xb4", "")).casefold())


@lru_cache(maxsize=4)
def words_of(query: str) -> tuple[str, ...]:
    return tuple(folded(query[:_MOST_ASKED]).split())


def has_all(query: str, text: str) -> bool:
    plain = folded(text) if (words := words_of(query)) else ""
    return all(word in plain for word in words)
