"""Pages and endpoints about finished games and their players."""
