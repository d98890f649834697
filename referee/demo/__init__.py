"""Players who are played by the computer, for the demo and for rehearsals."""
