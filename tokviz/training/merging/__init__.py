"""Words and their counts go in; merges come out.

Read `simple_bpe` first. `textbook` is the same loop with a choice of `scores` and `ties`, and `fast/` makes the same
choices without recounting.
"""
