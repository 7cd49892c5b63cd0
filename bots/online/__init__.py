"""Playing an arena bot on a site, over the protocol that any program can use."""
