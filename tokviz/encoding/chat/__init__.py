"""A conversation and a model go in; the text that its template makes comes out, with its tokens."""
