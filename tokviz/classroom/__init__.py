"""Material for a class."""
