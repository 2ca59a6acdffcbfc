"""localStorage as a store's backend."""

from typing import Any

import js
from pyodide.ffi import JsException, to_js

from highestdie.browser.bridge import bridge
from highestdie.storage.store import PREFIX, StorageFullError

_LARGE = 8_000


class LocalStorage:
    def __init__(self, storage: Any) -> None:
        self._storage = storage
        # Looking a method up makes a proxy each time, which costs more than calling it.
        self._get, self._set = storage.getItem, storage.setItem
        self._read: dict[str, str | None] = {}
        self._names: list[str] | None = None
        self._large: dict[str, str] = {}
        """The large records that this tab has put. static/js/records.js says why."""

    def get(self, key: str) -> str | None:
        if key not in self._read:
            is_as_put = key in self._large and bridge.isAsPut(key)
            value = self._large[key] if is_as_put else self._get(key)
            self._read[key] = value if isinstance(value, str) else None
        return self._read[key]

    def look_again(self) -> None:
        """Forget what was read. Another tab's writes only show between our steps."""
        self._read.clear()
        self._names = None

    def put(self, key: str, value: str | None) -> None:
        try:
            if value is None:
                self._storage.removeItem(key)
            elif len(value) > _LARGE and key.startswith(f"{PREFIX}record:"):
                bridge.putRecord(key, to_js(value.encode()))
                self._large[key] = value
            else:
                self._set(key, value)
        except JsException as error:
            raise StorageFullError from error
        if value is None or not self._read.get(key):
            self._names = None
        self._read[key] = value

    def names(self) -> list[str]:
        # One string crosses from JavaScript far faster than a thousand.
        if self._names is None:
            self._names = js.Object.keys(self._storage).join("\n").split("\n")
        return self._names


def open_storage() -> LocalStorage | None:
    """The browser's storage, or None where it is blocked."""
    try:
        backend = LocalStorage(js.localStorage)
        backend.get("")
    except (JsException, AttributeError):
        return None
    return backend
