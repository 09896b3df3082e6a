"""Simulated players and a simulated tray, for tests, benchmarks and the virtual table."""
