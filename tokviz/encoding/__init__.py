"""A tokenizer and a text go in; the tokens come out, with the reasons for them.

`splitting` lets Hugging Face `tokenizers` cut the text into words, and one of `models/` traces each word. `pieces` lays
the result on the original text, and `explanation`, `timeline` and `comparison` build on that.
"""
