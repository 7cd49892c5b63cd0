"""Chat: lines, mutes and reports."""
