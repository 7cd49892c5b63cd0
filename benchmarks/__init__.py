"""Measurements of speed, which the tests leave alone."""
