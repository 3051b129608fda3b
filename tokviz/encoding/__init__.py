"""A tokenizer and a text go in; the tokens come out, with the reasons for them.

`splitting` lets the library cut the text into words. `bpe` and `wordpiece` trace what a model does to one
word. `pieces` lays the result on the original text, and `timeline` and `comparison` build on that.
"""
