"""How large and how long a benchmark is."""

from dataclasses import dataclass

Figures = dict[str, float]


@dataclass(frozen=True)
class Plan:
    runs: int = 3
    # At saturation.
    rooms: int = 50
    seconds: float = 8
    # At a human pace. Memory and the restart are measured with the first number of players.
    players: tuple[int, ...] = (2000, 3500, 5000)
    paced_seconds: float = 15
    churn_minutes: float = 20

    @property
    def warm_up_seconds(self) -> float:
        return self.seconds / 4
