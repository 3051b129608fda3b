"""Material for a class: published `textbooks`, guided `lessons`, and `homework/`."""
