"""The admin site, and the group of those who moderate in it."""
