"""What the player in `web/` is given: a run packed small, a sample of its words, and a sentence's timeline."""
