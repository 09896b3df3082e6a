"""All that two buttons can do besides play, and the console that routes their presses."""
