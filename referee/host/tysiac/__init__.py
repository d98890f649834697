"""Hosting Tysiąc."""
