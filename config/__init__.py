"""Settings, URLs, the ASGI entry, the `bspoker` command and health."""
