"""The settings file, and what the menu changes."""
