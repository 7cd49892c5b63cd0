"""How a player is getting on: their accuracy, their mistakes, and their record against bots."""
