"""Meeting people: quick match, listed rooms, and who is here."""
