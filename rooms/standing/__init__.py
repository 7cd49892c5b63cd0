"""Standing tables. Each has an owner and regulars, who stay when everyone has left the room."""
