"""A film played in real time to a new user, from an empty state folder to the score."""
