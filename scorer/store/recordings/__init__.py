"""Recordings of play, as folders and as zips."""
