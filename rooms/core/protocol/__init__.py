"""What players are sent, and what workers send each other."""
