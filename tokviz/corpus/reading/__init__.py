"""Files go in; a `Corpus` comes out, with a note on every guess.

`read` leads a file through the rest: `files` unpacks it, `signatures` and `decoding` find what it is, one of
`formats/` finds its texts or its columns, and `table` chooses the column.
"""
