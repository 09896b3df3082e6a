"""Tray reports, presses and times in; a game out. No I/O, clock or thread. See `transitions`."""
