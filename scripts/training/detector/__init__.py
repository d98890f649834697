"""Training the slap and voice detector."""
