"""The frames that keep the site's own pages up to date with who is here."""

from msgspec import Struct


class HomeParts(Struct, tag="home"):
    """The parts of the home page that have changed: the HTML inside each, by its element's id."""

    parts: dict[str, str]


class Seekers(Struct, tag="seekers"):
    """How many people other than you are looking for a game."""

    count: int
