"""Several runs go in; what sets them apart comes out."""
