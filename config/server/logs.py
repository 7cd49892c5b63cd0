"""The log: one line an event, with no secret in it and no flood of the same warning."""

import logging
import re
import time

from redis.exceptions import RedisError

logger = logging.getLogger("config.server")

# Paths whose last part is a credential.
SECRET_PATH = re.compile(r"(/(?:carry|reset/key|confirm-email)/)[^\s/]+")

_quiet_until: dict[str, float] = {}


def warn_once_a_minute(message: str) -> None:
    """For trouble that every request may meet. The message must not hold a client's text."""
    if (now := time.monotonic()) >= _quiet_until.get(message, now):
        _quiet_until[message] = now + 60
        logger.warning(message)


class LineFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        # A traceback means a bug of ours, which bad requests and an absent Redis are not.
        if isinstance(error, RedisError) or getattr(record, "status_code", 500) < 500:
            record = logging.makeLogRecord(vars(record) | {"exc_info": None, "exc_text": None})
        line = super().format(record)
        if isinstance(error, RedisError):
            line += f": {error}"
        return SECRET_PATH.sub(r"\1…", line)
