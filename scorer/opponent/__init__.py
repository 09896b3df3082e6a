"""Computer players: how they choose, their dice, and the pace of their turn at the table."""
