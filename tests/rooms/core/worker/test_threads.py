import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError
from psycopg import errors

from accounts.lib.refusals import Unavailable
from rooms.core.store.refusals import Busy
from rooms.core.worker.threads import DatabaseThreads


def failing_with(cause):
    def fail():
        raise OperationalError from cause

    return fail


def run_in_line(*jobs):
    async def line_up():
        thread, all_are_in_line = ThreadPoolExecutor(1), threading.Event()
        thread.submit(all_are_in_line.wait)
        results = asyncio.gather(*map(DatabaseThreads(thread, 1), jobs), return_exceptions=True)
        await asyncio.sleep(0)
        all_are_in_line.set()
        return await results

    return asyncio.run(line_up())


@pytest.mark.parametrize(
    "cause", [errors.DeadlockDetected, errors.LockNotAvailable, errors.QueryCanceled]
)
def test_a_deadlock_or_a_time_out_is_no_outage(cause):
    outages = DatabaseThreads.outages
    refusal, following = run_in_line(failing_with(cause()), lambda: "done")
    assert type(refusal) is Busy
    assert following == "done"
    assert DatabaseThreads.outages == outages


def test_an_outage_refuses_what_is_in_line_without_trying_it():
    outages, tried = DatabaseThreads.outages, []
    results = run_in_line(failing_with(errors.AdminShutdown()), lambda: tried.append(True))
    assert [type(result) for result in results] == [Unavailable] * 2
    assert tried == []
    assert DatabaseThreads.outages == outages + 1


def test_a_long_line_of_one_kind_holds_up_another_kind_by_one_job():
    async def share_a_thread():
        thread, order = ThreadPoolExecutor(1), []
        crowd, moves = DatabaseThreads(thread, 1), DatabaseThreads(thread, 1)
        await asyncio.gather(
            *(crowd(order.append, "crowd") for _ in range(200)), moves(order.append, "move")
        )
        return order

    assert asyncio.run(share_a_thread()).index("move") == 1
