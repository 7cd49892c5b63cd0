"""How many players a worker can serve: see docs/capacity.md."""
