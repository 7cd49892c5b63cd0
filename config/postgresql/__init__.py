"""The database engine: the one in Django, but quicker to get past dropped connections."""
