"""Whole games played against the referee by recorded voices. `scripts/rehearse` starts it."""
