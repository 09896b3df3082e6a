"""The `farkle` command."""
