"""Training and measuring the slap and voice detector."""
