"""Rebuilds the reader's weights from rendered scenes. Needs the `train` extra."""
