"""Material for a class: `scenes/` of the app, the `textbooks` and the `course/` made of them, and `homework/`."""
