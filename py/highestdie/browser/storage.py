"""localStorage as a store's backend."""

from typing import Any

import js
from pyodide.ffi import JsException

from highestdie.formats.store import StorageFullError


class LocalStorage:
    def __init__(self, storage: Any) -> None:
        self._storage = storage
        self._get = storage.getItem

    def get(self, key: str) -> str | None:
        value = self._get(key)
        return value if isinstance(value, str) else None

    def put(self, key: str, value: str | None) -> None:
        try:
            if value is None:
                self._storage.removeItem(key)
            else:
                self._storage.setItem(key, value)
        except JsException as error:
            raise StorageFullError from error

    def names(self) -> list[str]:
        # One string crosses from JavaScript far faster than a thousand.
        return list(js.Object.keys(self._storage).join("\n").split("\n"))


def open_storage() -> LocalStorage | None:
    """The browser's storage, or None where it is blocked."""
    try:
        backend = LocalStorage(js.localStorage)
        backend.get("")
    except (JsException, AttributeError):
        return None
    return backend
