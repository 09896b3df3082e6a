"""The database of games."""
