"""What a serving process runs: its threads, batches, timers, heartbeat and relay."""
