"""Pieces that several screens share, whatever the game."""
