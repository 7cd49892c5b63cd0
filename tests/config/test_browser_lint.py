"""The lint that holds the code to the oldest supported browsers finds what they lack."""

import json
import subprocess

import pytest

from tests.support.programs import require, require_from_npm
from tests.support.server import ROOT

STYLES = {
    "a { --ink: light-dark(red, blue) }": "light-dark is missing from chrome 111, safari 16.4",
    "a { grid-template: subgrid / subgrid }": "subgrid is missing from chrome 111",
    "a { &:dir(rtl) { top: 0 } }": "dir is missing from chrome 111",
    "a { user-select: none }": "user-select is missing from safari 16.4",
    "@starting-style { a { top: 0 } }": "starting-style is missing",
    "a { margin-left: 0 }": "right to left",
    "a { text-align: right }": "right to left",
    "a:has(b) { -webkit-user-select: none; user-select: none; height: 1lh }": None,
}
SCRIPTS = {
    "Object.groupBy([], String);": "groupBy is missing from chrome 111, safari 16.4",
    "URL.canParse('');": "canParse is missing",
    "requestIdleCallback(String);": "requestIdleCallback is missing from safari 16.4",
    "document.body.showPopover();": "showPopover is missing",
    "structuredClone([].toSorted());": None,
}


@pytest.mark.parametrize(("file", "lines"), [("new.css", STYLES), ("new.js", SCRIPTS)])
def test_each_feature_that_is_too_new_is_named(file, lines):
    eslint = [require("node"), require_from_npm("eslint/bin/eslint.js"), "--format=json", "--stdin"]
    command = [*eslint, f"--stdin-filename=static/{file}"]
    run = subprocess.run(command, input="\n".join(lines), text=True, capture_output=True, cwd=ROOT)
    assert run.stdout, run.stderr

    found = {each["line"]: each["message"] for each in json.loads(run.stdout)[0]["messages"]}
    expected = {number: words for number, words in enumerate(lines.values(), 1) if words}
    assert found.keys() == expected.keys()
    assert [words for number, words in expected.items() if words not in found[number]] == []
