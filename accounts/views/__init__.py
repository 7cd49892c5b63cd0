"""Pages and endpoints about a player's own account."""
