"""What happens before a server listens: claim the data, check the services, migrate."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout
from redis import AuthenticationError

from config.server.health import redis_problem
from config.server.migrating import migrate
from rooms.worker.heartbeat import has_peer_with_other_secret

logger = logging.getLogger(__name__)


@contextmanager
def prepared_site() -> Iterator[None]:
    file = connection.settings_dict["NAME"]
    with sole_use_of(file) if settings.USES_SQLITE else nullcontext():
        _check_redis()
        _check_mail()
        migrate()
        _check_secret()
        connection.close()
        yield


@contextmanager
def sole_use_of(file: str) -> Iterator[None]:
    lock = FileLock(f"{file}.lock")
    try:
        lock.acquire(timeout=1)
    except Timeout:
        raise CommandError(
            f"Another server is already using {file}, and SQLite takes only one. Stop it, give "
            "this one its own BSPOKER_DATA_DIR, or set DATABASE_URL and REDIS_URL to run several."
        ) from None
    try:
        yield
    finally:
        lock.release()


def _check_redis() -> None:
    problem = redis_problem()
    if isinstance(problem, AuthenticationError):
        raise CommandError(f"Redis refused the password in REDIS_URL. It said: {problem}")
    if problem:
        # Games go on without Redis, so a restart during its outage must not fail.
        logger.warning("Redis is not answering; check REDIS_URL. It said: %s", problem)


def _check_mail() -> None:
    if settings.EMAIL_HOST_PASSWORD and not (settings.EMAIL_USE_TLS or settings.EMAIL_USE_SSL):
        logger.warning(
            "The password in EMAIL_URL is sent without TLS, so anyone on the way can read it. "
            "Begin the URL with smtp+tls:// for port 587, or with smtps:// for port 465."
        )


def _check_secret() -> None:
    if not settings.USES_SQLITE and has_peer_with_other_secret():
        raise CommandError(
            "A running worker has a different secret key, so the two would sign each other's "
            "players out. Give every worker the same BSPOKER_SECRET_KEY."
        )
