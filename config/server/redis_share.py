"""This site's share of a Redis that other sites may use too."""

from socket import gethostname
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac
from django.utils.functional import SimpleLazyObject

from config.server.sqlite_file import database_file

# The same by any route to the database, and different for a copy of it.
POSTGRESQL_IDENTITY = """
SELECT system_identifier, current_setting('port'), oid
FROM pg_control_system(), pg_database WHERE datname = current_database()
"""


def site_prefix() -> str:
    """A site restored from another's backup has its key, so that alone would not do."""
    if settings.USES_SQLITE:
        database = (gethostname(), str(database_file().resolve()))
    else:
        with connection.cursor() as cursor:
            database = cursor.execute(POSTGRESQL_IDENTITY).fetchone()
    site = salted_hmac("redis", repr((database, settings.SITE_URL)), algorithm="sha256")
    return f"bspoker-{site.hexdigest()[:16]}"


def channel_layer(**config: Any) -> Any:
    """Encrypted, as snapshots hold hidden cards. Lazy, as the start settles the prefix and key."""
    # The other Redis layer drops messages under load, and closes sockets when Redis restarts.
    return SimpleLazyObject(
        lambda: RedisPubSubChannelLayer(
            prefix=settings.REDIS_PREFIX, symmetric_encryption_keys=[settings.SECRET_KEY], **config
        )
    )
