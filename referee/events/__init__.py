"""What can happen at a table, as plain data: a module for each game, and one for what they share."""
