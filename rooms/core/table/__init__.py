"""A room in memory: who sits where, its phase, and what it waits for."""
