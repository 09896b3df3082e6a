"""The referee's position as values and words, for any screen or voice to show."""
