"""The parts of the home page that change while it is open. Its view and its socket share them."""

from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import set_script_prefix
from django.utils import translation

from rooms.meeting.presence.overview import ListedTable, Overview
from rooms.standing.company import Company

MOST_TABLES_ON_HOME = 12


def site_parts(overview: Overview, language: str) -> dict[str, str]:
    """The same for everyone who reads that language."""
    people = overview.people
    return {
        "headcount": _headcount(
            people.playing, people.waiting, overview.offers_quick_match, language
        ),
        "listed": _listed(overview.tables, language),
    }


def company_parts(company: Company, language: str) -> dict[str, str]:
    return {f"company-{code}": company_line(names, language) for code, names in company.items()}


@lru_cache(maxsize=32)
def _listed(tables: tuple[ListedTable, ...], language: str) -> str:
    shown = tables[:MOST_TABLES_ON_HOME]
    return _render("listed", language, tables=shown, has_more=shown != tables)


@lru_cache(maxsize=4096)
def company_line(names: tuple[str, ...], language: str) -> str:
    return _render("company", language, names=names)


@lru_cache(maxsize=32)
def _headcount(playing: int, waiting: int, has_queue: bool, language: str) -> str:
    return _render("headcount", language, playing=playing, waiting=waiting, has_queue=has_queue)


def _render(part: str, language: str, **context: object) -> str:
    set_script_prefix(settings.PATH_PREFIX)
    with translation.override(language):
        html = render_to_string(f"rooms/home/{part}.html", context)
    return " ".join(line.strip() for line in html.splitlines()).strip()
