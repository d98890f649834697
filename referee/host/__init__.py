"""The dialogue: turns what was heard, typed or clicked into moves."""
