"""The parts that the scripts in `pages/` put together."""
