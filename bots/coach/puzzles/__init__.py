"""Positions to solve: five a day, endless practice, and a player's own mistakes."""
