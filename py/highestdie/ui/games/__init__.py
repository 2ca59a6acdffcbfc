"""Each game's screens, in a package named by its id."""
