"""Going over a finished game with `hard`, move by move."""
