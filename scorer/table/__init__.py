"""Play at the table: tray events, presses and times in; a view out. No I/O, clock or thread."""
