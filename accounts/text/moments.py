"""A moment as the server writes it. Pages show it in the reader's own zone and language."""

from datetime import UTC, datetime


def written(moment: datetime) -> str:
    """static/js/lib/dates.js looks for exactly this form."""
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
