"""What the pages and the admin of the core and of every feature share."""
