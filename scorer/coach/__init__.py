"""Odds, advice and the story of a game, all computed from the rules in force. No I/O."""
