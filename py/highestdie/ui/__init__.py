"""Screens and intents. Nothing here touches a browser, so all of it runs under pytest."""

from highestdie.ui import games as games
