"""What the referee knows about Polish words."""
