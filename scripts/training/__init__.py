"""Programs that fit the weights in `models/`."""
