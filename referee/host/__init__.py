"""The conversation with the table: a state and an input give a new state and effects. No I/O or clock."""
