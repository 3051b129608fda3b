"""A tokenizer as data, so that a page with no Python behind it can encode what is typed.

A run goes into `description.py`, and out comes what `web/encoder/` applies, or the reason why it cannot.
"""
