"""The camera over the tray: choosing it, running it, and keeping what it saw."""
