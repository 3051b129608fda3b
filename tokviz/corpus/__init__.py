"""Texts, word counts and samples go in; a `Corpus` comes out. Files come by way of `reading/`."""
