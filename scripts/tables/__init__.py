"""Programs that build the tables in `dictionaries/`."""
