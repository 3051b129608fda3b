"""A hub name or a tokenizer's files go in; a `tokenizers.Tokenizer` comes out."""
