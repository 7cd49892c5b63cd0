"""Quick match: the queue, and offers of a match to those who play bots meanwhile."""
