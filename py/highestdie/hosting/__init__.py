"""Serving the built site from a laptop. None of this goes into the site itself."""
