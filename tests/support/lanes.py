"""`--lanes FOLDER` shares the tests among all the runs of pytest that are given that folder."""

from itertools import chain, groupby, pairwise
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--lanes", type=Path, help="an empty folder, by which runs share the tests")


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    folder = session.config.option.lanes
    if folder is None or session.testsfailed:
        return None
    for test, following in pairwise(chain(_claimed(session.items, folder), [None])):
        session.config.hook.pytest_runtest_protocol(item=test, nextitem=following)
    return True


def _claimed(tests, folder):
    """Whichever run is free takes the next file's tests."""
    for number, (_file, group) in enumerate(groupby(tests, lambda test: test.path)):
        try:
            (folder / str(number)).mkdir()
        except FileExistsError:
            continue
        yield from group
