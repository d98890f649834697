"""The rules of each game: a state and a move give a new state and events. No I/O and no clock."""
