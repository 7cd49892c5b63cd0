import asyncio
from datetime import timedelta

from rooms.core.worker import tasks
from rooms.core.worker.tasks import Tasks


def test_a_failing_job_pauses_ever_longer_and_stops_no_other(monkeypatch, caplog):
    monkeypatch.setattr(tasks, "FIRST_PAUSE_SECONDS", 0.01)
    monkeypatch.setattr(tasks, "LONGEST_PAUSE_SECONDS", 0.04)

    async def scenario():
        others = []

        async def fail():
            raise ZeroDivisionError

        async def succeed():
            others.append(True)

        jobs = Tasks()
        for job in (fail, succeed):
            jobs.repeat(job.__name__, job, timedelta())
        while len(caplog.records) < 5:
            await asyncio.sleep(0)
        jobs.cancel_all()
        return len(others)

    assert asyncio.run(scenario()) > 5
    assert [record.args[1] for record in caplog.records] == [0.01, 0.02, 0.04, 0.04, 0.04]


def test_a_job_in_hand_is_not_started_twice_but_can_be_asked_to_run_again():
    async def runs(*, or_again):
        count, jobs = 0, Tasks()

        async def job():
            nonlocal count
            count += 1
            if count == 1:
                for _ in range(3):
                    jobs.start("job", job, or_again=or_again)

        jobs.start("job", job)
        while jobs.running:
            await asyncio.sleep(0)
        return count

    assert asyncio.run(runs(or_again=False)) == 1
    assert asyncio.run(runs(or_again=True)) == 2
