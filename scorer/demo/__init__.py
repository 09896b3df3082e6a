"""The real box in front of simulated play: the virtual table, and rehearsals for tests."""
