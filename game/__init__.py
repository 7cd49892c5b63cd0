"""The rules of the game, and the record of games played."""
