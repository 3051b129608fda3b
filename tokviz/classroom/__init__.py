"""Material for a class: `scenes/` of the app, the `textbooks` and `lessons` that are made of them, and `homework/`."""
