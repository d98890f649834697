"""The word game's rules."""
