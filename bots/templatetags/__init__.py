"""How pages of the apps below this one, which cannot import it, show what it knows."""
