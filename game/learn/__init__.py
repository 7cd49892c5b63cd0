"""What teaches the game: the bids as data, how to play, and the odds."""
