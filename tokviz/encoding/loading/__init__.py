"""A hub name or a tokenizer's files go in; a `tokenizers.Tokenizer` comes out.

`pretrained` finds the files, `recognising` tells what they hold, and each format has a module.
"""
