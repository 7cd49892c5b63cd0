"""Processes that are frozen, not dead: their connections stay open, and say nothing."""

from contextlib import contextmanager, suppress

import psutil
import psycopg


@contextmanager
def frozen(*pids):
    processes = []
    try:
        for pid in pids:
            with suppress(psutil.NoSuchProcess):
                processes.append(psutil.Process(pid))
                processes[-1].suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


@contextmanager
def frozen_postgres(postgres):
    with frozen(postgres.process.pid):
        backends = psutil.Process(postgres.process.pid).children()
        with frozen(*(backend.pid for backend in backends)):
            yield


@contextmanager
def silenced_connections(database_url):
    """The open connections to this database hear nothing more, while new ones work."""
    others = (
        "SELECT pid FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid != pg_backend_pid()"
    )
    with psycopg.connect(database_url) as session:
        pids = [pid for (pid,) in session.execute(others)]
    with frozen(*pids):
        yield
