"""Locking, loading, storing and publishing rooms."""
