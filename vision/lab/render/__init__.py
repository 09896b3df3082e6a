"""Draws dice, trays and hands: for training, tests and the virtual table."""
