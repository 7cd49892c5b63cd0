"""Programs that are available for hosts to seat."""
