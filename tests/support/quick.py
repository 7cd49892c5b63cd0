"""Which tests are quick: those that need no second process, and so no browser either."""

import inspect
import multiprocessing
import os
import subprocess
from contextlib import contextmanager
from functools import cache, partial
from types import CodeType

import pytest

# A test asks the last for any program that the product will run.
STARTS_PROCESSES = ("subprocess", "multiprocessing", "playwright", "tests.support.programs")


def is_quick(test):
    """Follows the names in its code, its fixtures' and its parameters', as far as tests/ goes."""
    fixtures = [each.func for all in test._fixtureinfo.name2fixturedefs.values() for each in all]
    parameters = test.callspec.params.values() if hasattr(test, "callspec") else ()
    return not any(
        _leads_to_process(each)
        for each in (test.function, *fixtures, *parameters)
        if inspect.isfunction(each) or inspect.isclass(each)
    )


@cache
def _leads_to_process(start):
    waiting, seen = [start], set()
    while waiting:
        thing = waiting.pop()
        module = (thing.__name__ if inspect.ismodule(thing) else thing.__module__) or ""
        if module.startswith(STARTS_PROCESSES):
            return True
        if module.startswith("tests.") and module != __name__ and thing not in seen:
            seen.add(thing)
            waiting += _code_among(_used_by(thing))
    return False


def _used_by(thing):
    if not inspect.isfunction(thing):
        return [*vars(thing).values(), *getattr(thing, "__bases__", ())]
    names, found = set(_names_in(thing.__code__)), []
    for value in (thing.__globals__[name] for name in names & thing.__globals__.keys()):
        if inspect.ismodule(value) and value.__name__.startswith("tests."):
            found += [vars(value)[name] for name in names & vars(value).keys()]
        else:
            found.append(value)
    return [*found, *(cell.cell_contents for cell in thing.__closure__ or ())]


def _names_in(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _code_among(values):
    # By type, as to ask a lazy object for its class would evaluate it.
    kinds = (type, type(os), type(is_quick))
    unwrapped = (inspect.getattr_static(value, "__wrapped__", value) for value in values)
    return [value for value in unwrapped if issubclass(type(value), kinds)]


@contextmanager
def refusing_processes():
    """Gives a list of the attempts, as the code under test may swallow the error."""
    attempts = []

    def refuse(way, *arguments, **_):
        attempts.append(f"{way}{arguments[:1]}")
        raise RuntimeError(f"A quick test may not start a process: {attempts[-1]}")

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in [
            (subprocess.Popen, "_execute_child"),
            (multiprocessing.process.BaseProcess, "start"),
            *((os, name) for name in ("fork", "posix_spawn", "posix_spawnp", "system")),
        ]:
            patch.setattr(owner, name, partial(refuse, name), raising=False)
        yield attempts
