"""Rules and the game: values in, values out."""
