"""Hosting the word game."""
