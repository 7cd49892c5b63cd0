"""A library that only arrives with another may go with that one's next release."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tests.support.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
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
