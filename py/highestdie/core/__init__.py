"""Dice, odds and what a game is. Imports the standard library alone."""
