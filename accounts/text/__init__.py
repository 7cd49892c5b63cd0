"""Checking the names and lines that people type."""
