"""How a game is written down, today and by earlier releases."""
