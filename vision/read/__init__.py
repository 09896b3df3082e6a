"""One picture to the dice in it."""
