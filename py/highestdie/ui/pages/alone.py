"""The door for playing alone."""

from highestdie.ui.pages.table import alone_index as page

__all__ = ["page"]
