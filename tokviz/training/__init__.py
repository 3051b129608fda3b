"""A `Corpus` goes in; a `Run`, the record of every merge, comes out.

To learn the algorithm, read `textbook`, `scores` and `ties`, in that order.
To follow a call, start at `recording`: it counts `words`, spells them in an `alphabet`, lets the `fast`
trainer merge, and keeps its `steps` in a `run`.
"""
