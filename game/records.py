"""Writing a game's record as it is played, and reading its rounds back."""

from collections.abc import Sequence
from datetime import datetime

from game.models import Game, Participant, PlayedRound
from game.rules import Outcome, Reveal, Rules
from game.stored_state import dump_reveal, dump_rules, load_reveal


def record_start(
    *, rules: Rules, participants: Sequence[Participant], is_quick_match: bool
) -> Game:
    game = Game.objects.create(rules=dump_rules(rules), is_quick_match=is_quick_match)
    for participant in participants:
        participant.game = game
    Participant.objects.bulk_create(participants)
    return game


def record_round(*, game_id: str, reveal: Reveal) -> None:
    PlayedRound.objects.create(game_id=game_id, number=reveal.round, reveal=dump_reveal(reveal))


def record_outcome(*, game_id: str, outcome: Outcome, leavers: set[int], now: datetime) -> None:
    Game.objects.filter(pk=game_id).update(finished_at=now, loser=outcome.loser)
    for seat, place in enumerate(outcome.places):
        Participant.objects.filter(game_id=game_id, seat=seat).update(
            place=place, left_early=seat in leavers
        )


def past_reveals(game_id: str) -> list[Reveal]:
    stored = PlayedRound.objects.filter(game_id=game_id).values_list("reveal", flat=True)
    return [load_reveal(reveal) for reveal in stored]
