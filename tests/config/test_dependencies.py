"""What pyproject.toml declares, and what constraints.txt locks."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions, requires

import pytest
from packaging.requirements import Requirement

from tests.support.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
LOCK = (ROOT / "constraints.txt").read_text()
PINS = [Requirement(line) for line in LOCK.splitlines() if not line.startswith("#")]
OURS = ["accounts", "bots", "config", "game", "rooms"]


def project_name(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_packages():
    for file in (file for package in OURS for file in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield node.module.partition(".")[0]


def test_every_library_that_the_source_imports_is_declared():
    """One that only arrives with another may go with that one's next release."""
    requirements = PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"]["train"]
    declared = set(map(project_name, requirements))
    libraries = set(imported_packages()) - {*OURS, *sys.stdlib_module_names}
    providers = packages_distributions()
    undeclared = {
        library
        for library in libraries
        if declared.isdisjoint(map(project_name, providers.get(library, [library])))
    }
    assert "django" in libraries
    assert undeclared == set()


def applying_here(requirements, extras=()):
    return [
        each
        for each in requirements
        if not each.marker or any(each.marker.evaluate({"extra": x}) for x in ("", *extras))
    ]


def test_the_lock_holds_what_is_declared_and_what_that_needs_and_nothing_else():
    """If this fails, run scripts/lock. check_platforms.py covers the other platforms."""
    locked = {pin.name: next(iter(pin.specifier)).version for pin in applying_here(PINS)}
    declared = PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"]["dev"]
    waiting, seen = applying_here(map(Requirement, declared)), set()
    while waiting:
        needed = waiting.pop()
        if needed not in seen:
            seen.add(needed)
            assert locked[project_name(needed.name)] in needed.specifier, needed
            waiting += applying_here(map(Requirement, requires(needed.name) or []), needed.extras)
    assert {project_name(each.name) for each in seen} == set(locked)


def test_the_lock_names_no_host():
    assert "://" not in LOCK


@pytest.mark.parametrize("library", ["autobahn", "daphne", "psycopg", "twisted"])
def test_a_library_whose_private_parts_are_used_has_an_upper_bound(library):
    declared = map(Requirement, PROJECT["project"]["dependencies"])
    assert {"9999" in each.specifier for each in declared if each.name == library} == {False}
