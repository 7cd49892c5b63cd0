"""What happens to a player: renaming, merging, sanctions, export and deletion."""
