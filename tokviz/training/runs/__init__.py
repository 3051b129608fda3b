"""A `Run` and what it can tell: its `steps`, the `state` after any of them, its `notes`, and its files."""
