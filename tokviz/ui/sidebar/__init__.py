"""The controls beside every page."""
