"""Each socket is an open file, and systems often allow only 1,024 until asked for more."""

import sys
from contextlib import suppress

WANTED = 65536


def raise_open_file_limit() -> None:
    if sys.platform == "win32":  # It has no such limit, and no such module.
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError):  # Some versions of macOS allow less than their hard limit.
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, WANTED)), hard))
