import msgspec
from django.db import models
from django.utils import timezone

from bots.coach.models import Answer, Puzzle
from bots.review.judgement import ReviewedMove
from game.models import Participant

__all__ = ["Answer", "Puzzle", "Review"]


class Review(models.Model):
    """The review of one seat of a finished game. It is begun when it is first asked for."""

    # With no constraint, a worker of the last release can still delete a game.
    participant = models.OneToOneField(
        Participant, models.CASCADE, primary_key=True, related_name="review", db_constraint=False
    )
    # The first round since the seat last changed hands.
    from_round = models.PositiveSmallIntegerField()
    # The [round, index] of each move to review, and how many more the seat made after those.
    planned = models.JSONField()
    unreviewed = models.PositiveIntegerField()
    # Each `ReviewedMove` so far.
    moves = models.JSONField(default=list)
    # A worker is reviewing the next moves, and no other may until then.
    claimed_until = models.DateTimeField(default=timezone.now)

    # These are filled in with the last move. `faults` counts the mistakes of each kind.
    accuracy = models.FloatField(null=True)
    faults = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Review {self.pk}"

    @property
    def pending(self) -> int:
        return len(self.planned) - len(self.moves)

    @property
    def is_whole(self) -> bool:
        return not self.pending

    @property
    def reviewed(self) -> list[ReviewedMove]:
        return msgspec.convert(self.moves, list[ReviewedMove])
