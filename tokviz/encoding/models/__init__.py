"""One word goes in; its tokens come out, with every step on the way. Each model has a module."""
