"""How `hard` plays where its network does not know the game: it tries moves on imagined deals."""
