"""The database engine: Django's own, with a time limit on every wait."""
