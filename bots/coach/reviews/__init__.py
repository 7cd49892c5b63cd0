"""Making the review of a seat, storing it, and putting it into words."""
