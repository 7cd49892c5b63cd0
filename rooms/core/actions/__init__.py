"""What players and deadlines do to a room or to the queue."""
