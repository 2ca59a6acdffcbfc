"""Everything on a phone, as one readable JSON file."""

import json

from highestdie.core.schema import encode
from highestdie.formats.library import Library

FORMAT = 1
APP = "highest-die"


def write_backup(library: Library) -> str:
    store = library.store
    records = [
        {**encode(record), "journal": encode(tuple(library.entries(record))[::-1], sparse=True)}
        for record in library.records()
    ]
    unread = [*library.aside(recheck=True), *library.newer]
    unread += [
        page
        for key in library.newer
        if key.startswith("record:")
        for page in library.page_keys(key.removeprefix("record:"))
    ]
    loose_ends = [*store.names("setting:"), *store.names("draft:"), *unread]
    backup = {
        "app": APP,
        "format": FORMAT,
        "made": library.clock(),
        "records": records,
        "other": {key: store.get(key) for key in loose_ends},
    }
    return json.dumps(backup, ensure_ascii=False, indent=1) + "\n"
