"""PgBouncer in front of the tests' PostgreSQL, lending out a connection for each transaction."""

import subprocess
from contextlib import contextmanager

from tests.support.programs import require
from tests.support.waiting import free_port, is_listening, wait_until

CONFIG = """
[databases]
* = host=127.0.0.1 port={postgres_port} user=bspoker
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
"""


@contextmanager
def pgbouncer(postgres):
    """Gives a function that turns a database's URL into its URL through PgBouncer."""
    program, port = require("pgbouncer"), free_port()
    config = postgres.folder / f"pgbouncer-{port}.ini"
    config.write_text(CONFIG.format(postgres_port=postgres.port, port=port))
    process = subprocess.Popen([program, "--quiet", config], **postgres.run_as)
    try:
        wait_until(lambda: is_listening(port), "PgBouncer to start")
        yield lambda url: url.replace(f":{postgres.port}/", f":{port}/")
    finally:
        process.kill()
        process.wait()
