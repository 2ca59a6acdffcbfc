"""Wiring: the one session, its storage, the real dice and the clock."""

import dataclasses
import gc
import time

import js

from highestdie.browser import speaking
from highestdie.browser.postponing import postponed_dataclass


def start() -> None:
    """These modules word their constants as they are imported, so the language comes first."""
    from highestdie.browser.page import Tab
    from highestdie.browser.storage import open_storage
    from highestdie.core.dice import SecureDice
    from highestdie.storage.store import Store
    from highestdie.ui.state.session import Session

    storage = open_storage()
    session = Session(
        store=Store(storage),
        dice=SecureDice(),
        clock=lambda: time.time_ns() // 1_000_000,
        address=js.location.origin + js.location.pathname,
    )
    session.utc_offset = lambda moment: -int(js.Date.new(float(moment)).getTimezoneOffset())
    session.worded_time = lambda moment, style: js.highestDie.wordedTime(float(moment), style)
    session.public_address = js.document.querySelector("meta[name=public-url]").content
    relays = js.document.querySelector("meta[name=relays]").content
    session.relays = tuple(relays.replace("*", js.location.hostname).split())
    Tab(session, storage).start()


dataclasses.dataclass = postponed_dataclass
speaking.begin()
start()
# What start-up made lives for good, so the collector need never walk it during a tap.
gc.freeze()
gc.enable()
js.highestDie.ready()
