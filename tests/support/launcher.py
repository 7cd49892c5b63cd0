"""`bspoker` as the tests start it. The product has no setting for any of this."""

import argparse
import os
import sys
import time
from functools import lru_cache
from pathlib import Path


def launch():
    sys.path[0] = str(Path(__file__).resolve().parents[2])
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--cheap-hashes", action="store_true")
    parser.add_argument("--shift-clock", type=float, metavar="SECONDS")
    options, sys.argv[1:] = parser.parse_known_args()

    if options.cheap_hashes:
        from django.contrib.auth.hashers import PBKDF2PasswordHasher

        PBKDF2PasswordHasher.iterations = 1
    if options.shift_clock:
        import time_machine

        time_machine.travel(time.time() + options.shift_clock).start()
    follow_the_seed()

    from config.cli import main

    main()


def follow_the_seed():
    """A server may outlast a test. It takes the next one's seed at that test's first request."""
    from django.core.signals import request_started
    from django.db.backends.signals import connection_created

    from tests.support import seeds

    if seeds.SEED_FILE not in os.environ:  # As in a benchmark.
        return
    seed_if_new = lru_cache(maxsize=1)(seeds.seed_this_process)

    def check(**_):
        seed_if_new(f"{seeds.seed_for_servers()} {os.environ.get('TEST_LAUNCH')}")

    for signal in (connection_created, request_started):
        signal.connect(check, weak=False)


if __name__ == "__main__":
    launch()
