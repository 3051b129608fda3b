"""One word goes in; its tokens come out, with every step on the way.

`model` says what every model does, and each of the four has a module. `merging` is what BPE and WordPiece share.
"""
