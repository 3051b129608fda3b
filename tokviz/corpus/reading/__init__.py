"""Files go in; a `Corpus` comes out, with a note on every guess.

`read` joins the files that `files` unpacks. `one_file` leads each through the rest: `signatures` and `decoding` find
what it is, one of `formats/` finds its texts or its columns, and `table` chooses the column.
"""
