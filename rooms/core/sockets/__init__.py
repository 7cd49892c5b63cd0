"""The sockets. They only translate: frames into calls, and snapshots into frames."""
