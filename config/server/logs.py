"""The log's format: one line an event, with no secret in it."""

import logging
import re

from redis.exceptions import RedisError

# Paths whose last part is a credential.
SECRET_PATH = re.compile(r"(/(?:carry|reset/key|confirm-email)/)[^\s/]+")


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
