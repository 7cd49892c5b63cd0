"""What a seat's reviewed moves add up to."""

from collections.abc import Sequence

from msgspec import Struct

from bots.review.grades import Grade
from bots.review.judgement import ReviewedMove

MOST_MOMENTS = 3


class Cards(Struct):
    """Cards taken in the reviewed rounds, and how many could be expected with the same hands."""

    taken: int
    best_play: float
    # What lies between `best_play` and this is the play. The rest, up to `taken`, is luck.
    as_played: float


def cards(moves: Sequence[ReviewedMove]) -> Cards:
    """A round starts at the best risk of the seat's first move, and each move adds its extra."""
    firsts = {move.round: move for move in reversed(moves)}.values()
    best_play = sum(move.judgement.best_risk for move in firsts)
    extra = sum(move.judgement.extra_risk for move in moves if move.judgement.grade != Grade.BEST)
    return Cards(
        taken=sum(move.lost_round for move in firsts),
        best_play=round(best_play, 1),
        as_played=round(best_play + extra, 1),
    )


def moments(moves: Sequence[ReviewedMove]) -> list[ReviewedMove]:
    """Mistakes, and inaccuracies in rounds that were lost. One a round, the worst few."""

    def mattered(move: ReviewedMove) -> bool:
        grade = move.judgement.grade
        return grade.is_mistake or (move.lost_round and not grade.is_good)

    def weight(move: ReviewedMove) -> float:
        return move.judgement.extra_risk * (2 if move.lost_round else 1)

    weightiest = {move.round: move for move in sorted(filter(mattered, moves), key=weight)}
    chosen = sorted(weightiest.values(), key=weight)[-MOST_MOMENTS:]
    return sorted(chosen, key=lambda move: move.round)
