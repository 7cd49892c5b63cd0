"""A room is seats, a game and one policy. Nothing here imports a feature."""
