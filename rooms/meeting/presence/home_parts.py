"""The parts of the home page that change while it is open. Its view and its socket share them."""

from functools import lru_cache

from rooms.core.web.home_parts import home_part
from rooms.meeting.presence.overview import ListedTable, Overview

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


@lru_cache(maxsize=32)
def _listed(tables: tuple[ListedTable, ...], language: str) -> str:
    shown = tables[:MOST_TABLES_ON_HOME]
    return home_part("listed", language, tables=shown, has_more=shown != tables)


@lru_cache(maxsize=32)
def _headcount(playing: int, waiting: int, has_queue: bool, language: str) -> str:
    return home_part("headcount", language, playing=playing, waiting=waiting, has_queue=has_queue)
