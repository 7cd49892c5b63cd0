"""The arena: seeded matches between bots, with results that say how sure they are."""
