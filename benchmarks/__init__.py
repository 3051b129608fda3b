"""Measures what docs/performance.md reports. `python -m benchmarks --help` gives the options."""
