"""A series of figures as a curve, for `games/chart.html`."""

from typing import Any


def chart_of(values: list[int]) -> dict[str, Any]:
    """A curve in a 100 by 100 box. It takes two values or more."""
    low, high = min(values), max(values)
    points = (
        f"{100 * index / (len(values) - 1):.1f},{100 * (high - value) / (high - low or 1):.1f}"
        for index, value in enumerate(values)
    )
    return {
        "points": " ".join(points),
        "low": low,
        "high": high,
        "first": values[0],
        "last": values[-1],
        "games": len(values) - 1,
    }
