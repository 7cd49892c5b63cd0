"""Rooms, seats, sockets and the clock."""
