"""What is kept on disk: journals, decks and downloaded models."""
