"""What a page is drawn from."""
