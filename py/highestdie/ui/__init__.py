"""Screens and intents. Nothing here touches a browser, so all of it runs under pytest."""
