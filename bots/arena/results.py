"""A match's losses, with 95% intervals, as a table or as JSON."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

_Z_95 = 1.959964


def wilson_interval(count: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a rate. Unlike the usual one, it holds up near 0 and 1."""
    centre = count + _Z_95**2 / 2
    margin = _Z_95 * sqrt(count * (trials - count) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return max((centre - margin) / scale, 0), min((centre + margin) / scale, 1)


@dataclass(frozen=True)
class Results:
    names: Sequence[str]
    losses: Sequence[int]

    @classmethod
    def of(cls, names: Sequence[str], losers: Iterable[int]) -> "Results":
        tally = Counter(losers)
        return cls(names, [tally[index] for index in range(len(names))])

    @property
    def games(self) -> int:
        return sum(self.losses)

    def as_json(self) -> str:
        players = [
            {"name": name, "losses": losses}
            for name, losses in zip(self.names, self.losses, strict=True)
        ]
        return json.dumps({"games": self.games, "players": players})

    def as_table(self) -> str:
        width = max(len("Bot"), *map(len, self.names))
        rows = [f"{'Bot':<{width}}  Losses    Lost  95% interval"]
        for name, losses in zip(self.names, self.losses, strict=True):
            low, high = wilson_interval(losses, self.games)
            share = losses / self.games
            rows.append(f"{name:<{width}}  {losses:6}  {share:6.1%}  {low:.1%} to {high:.1%}")
        rows.append(f"Games: {self.games}. Equals would each lose {1 / len(self.names):.1%}.")
        return "\n".join(rows)
