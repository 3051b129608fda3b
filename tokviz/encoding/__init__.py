"""A tokenizer and a text go in; the tokens come out, with the reasons for them.

`splitting` lets the library cut the text into words. `bpe`, `wordpiece` and `unigram` trace what a model does
to one word. `pieces` lays the result on the original text, and `explanation`, `timeline` and `comparison` build
on that.
"""
