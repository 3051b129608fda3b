"""One module a format. Running text becomes texts; everything else becomes a `Table`."""
