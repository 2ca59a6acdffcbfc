"""Lists as people have them. A text becomes grids of cells, and a grid becomes a list's rows."""
