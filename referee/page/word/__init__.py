"""The word game on the page."""
