"""The parts of the screen for a game's own lists."""
