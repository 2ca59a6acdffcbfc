"""The parts of the GM's table that every game shares."""
