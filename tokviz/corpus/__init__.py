"""Files, pasted text and word counts go in; a `Corpus` comes out.

`reading` leads a file through the rest: `files` unpacks it, `decoding` finds its encoding, one of `formats/`
finds its texts or its columns, and `table` chooses the column. Every guess is written into the corpus's notes.
"""
