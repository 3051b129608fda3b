"""A course as static files. `screens.py` draws a scene with the app's views, and `files.py` writes the folder."""
