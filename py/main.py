"""Wiring: the one session, the real dice and the clock."""

import time

import js

from highestdie.browser.page import Tab
from highestdie.core.dice import SecureDice
from highestdie.ui.session import Session

session = Session(
    dice=SecureDice(),
    clock=lambda: time.time_ns() // 1_000_000,
    address=js.location.origin + js.location.pathname,
)
Tab(session).start()
js.highestDie.ready()
