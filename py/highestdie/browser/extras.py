"""The libraries that only files need. They are a download of their own, made on first use."""

import importlib
import sys

from highestdie.browser.bridge import bridge

_ARCHIVE = "/lib/extras.zip"


def might_mend(error: Exception) -> bool:
    """They are imported before a step changes anything, so the step can simply be run again."""
    return isinstance(error, ImportError) and _ARCHIVE not in sys.path


async def load() -> None:
    await bridge.fetchExtras(_ARCHIVE)
    if _ARCHIVE not in sys.path:
        sys.path.append(_ARCHIVE)
        # Packages of the standard library that are here already get more modules.
        for name in ("encodings", "html", "urllib", "collections", "importlib"):
            importlib.import_module(name).__path__.append(f"{_ARCHIVE}/{name}")
