"""Results as plotly figures, one module a subject. `gallery` lists them for `tokviz.figures`."""
