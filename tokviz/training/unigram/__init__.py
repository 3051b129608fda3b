"""Counted words go in; the rounds of a Unigram training come out.

It starts from too many pieces (`seeding`) and removes those that cost least. `textbook` does so exactly and plainly,
and `fast` with NumPy, on a `lattice`.
"""
