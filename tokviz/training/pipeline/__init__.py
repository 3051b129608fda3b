"""All of a tokenizer but what it learns: the preset `kinds`, a user's own, and how tokens are written."""
