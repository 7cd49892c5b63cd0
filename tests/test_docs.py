"""What the manual shows must work."""

import doctest
import re
from itertools import pairwise

import pytest

from game.rules import parse_bid
from rooms.sockets.table_requests import requests
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples_give_what_they_show():
    result = doctest.testfile(str(ROOT / "docs/rules.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


def test_each_kind_of_bid_in_the_rules_raises_the_one_before():
    examples = re.findall(r"^\|[^|]+\| `(.+?)`", (ROOT / "docs/rules.md").read_text(), re.MULTILINE)
    bids = [parse_bid(example) for example in examples]
    assert len(bids) == 9
    assert all(later.beats(earlier) for earlier, later in pairwise(bids))


def test_every_frame_and_setting_is_documented(settings):
    protocol, manual = ((ROOT / f"docs/{name}.md").read_text() for name in ("protocol", "settings"))
    source = "".join(file.read_text() for file in (ROOT / "config/settings").glob("*.py"))
    names = {*re.findall(r'"(BSPOKER_[A-Z_]+|[A-Z]+_URL)"', source)}
    names |= {f"BSPOKER_LIMIT_{name.upper()}" for name in settings.RATE_LIMITS}
    assert [name for name in names if f"`{name}`" not in manual] == []
    assert [frame for frame in requests.by_type if f"| `{frame}` |" not in protocol] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
