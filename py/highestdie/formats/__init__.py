"""Codecs for saves, links, backups, lists and posts. No state, and no policy."""
