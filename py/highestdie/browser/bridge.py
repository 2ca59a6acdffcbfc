"""The functions that the page's own scripts offer."""

from typing import Any

import js


class _Bridge:
    def __getattr__(self, name: str) -> Any:
        # Looking one up makes a proxy, which costs more than calling it, so each is kept.
        found = vars(self)[name] = getattr(js.highestDie, name)
        return found


bridge = _Bridge()
