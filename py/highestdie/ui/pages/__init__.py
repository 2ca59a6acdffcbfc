"""The screens that every game shares, one module to a route."""
