"""The place in the app, as the URL's fragment holds it."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlencode

# These hold a player's own words, where a final full stop or bracket may be meant.
_FREE_TEXT = re.compile(r"[?&](risk|goal|question|q|mine)=[^&]*$")
_TRAILING = re.compile(r"(%20|%22|%3E|[\s.,;:!)\]>*'\"])+$")


class Route(NamedTuple):
    path: tuple[str, ...]
    params: dict[str, str]

    @classmethod
    def parse(cls, fragment: str) -> "Route":
        """Read a fragment, forgiving what forums and sentences do to a link.

        >>> Route.parse("#/roll/kids/fight/?Stat=2&amp;extra=1).")
        Route(path=('roll', 'kids', 'fight'), params={'stat': '2', 'extra': '1'})
        """
        text = fragment.removeprefix("#").replace("&amp;", "&")
        if "?" not in text and "%3f" in text.lower():
            text = unquote(text)
        if not _FREE_TEXT.search(text):
            text = text[:-20] + _TRAILING.sub("", text[-20:])
        path, _, query = text.partition("?")
        params = {key.strip().lower(): value for key, value in parse_qsl(query, True)}
        return cls(tuple(part for part in unquote(path).split("/") if part), params)

    def part(self, index: int) -> str:
        """One step of the path in lower case, or an empty string."""
        return self.path[index].lower() if index < len(self.path) else ""

    def with_params(self, changes: dict[str, str | None]) -> "Route":
        """The same place with some parameters set, or removed by None."""
        merged = {**self.params, **changes}
        return Route(self.path, {key: value for key, value in merged.items() if value is not None})

    def __str__(self) -> str:
        query = urlencode(self.params, safe=",", quote_via=quote)
        # Chat apps drop a link's last character when it looks like punctuation.
        query = re.sub(r"[-_.~]$", lambda last: f"%{ord(last[0]):X}", query)
        return "#/" + "/".join(map(quote, self.path)) + (f"?{query}" if query else "")


@lru_cache(maxsize=256)
def href(*path: str, **params: str) -> str:
    """A link to a place in the app. Empty steps and parameters are left out."""
    return str(Route(tuple(filter(None, path)), {k: v for k, v in params.items() if v}))
