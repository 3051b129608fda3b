"""Files, pasted text and word counts go in; a `Corpus` comes out."""
