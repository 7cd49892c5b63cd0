"""Players, their names and how they are recognised."""
