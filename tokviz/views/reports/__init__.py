"""Results as static HTML, one module a result."""
