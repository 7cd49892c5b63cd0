"""What Home shows of the site now: who is here, and the listed tables."""
