"""Each view of one page. The scripts in `pages/` put them together."""
