"""Pixels to dice, and frames to tray events. Knows no Farkle."""
