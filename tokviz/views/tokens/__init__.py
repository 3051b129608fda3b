"""Tokens as HTML. `faces` decides how one looks; the rest show it among others, or how it was made."""
