"""What was heard, made out with the host's state in view, and turned into inputs for it."""
