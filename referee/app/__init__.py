"""Runs an evening: the clock, the host's effects, the games that there are, and their journals."""
