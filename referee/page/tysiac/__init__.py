"""Tysiąc on the page."""
