"""Writing a game's record as it is played, and reading its rounds back."""

from collections.abc import Sequence

from game.models import Game, Participant, PlayedRound
from game.rules import Reveal
from game.stored_state import dump_reveal, load_reveal


def record_start(game: Game, participants: Sequence[Participant]) -> None:
    game.save(force_insert=True)
    for participant in participants:
        participant.game = game
    Participant.objects.bulk_create(participants)


def played_round(game_id: str, reveal: Reveal) -> PlayedRound:
    return PlayedRound(game_id=game_id, number=reveal.round, reveal=dump_reveal(reveal))


def past_reveals(game_id: str, numbers: range | None = None) -> list[Reveal]:
    rounds = PlayedRound.objects.filter(game=game_id)
    if numbers is not None:
        rounds = rounds.filter(number__gte=numbers.start, number__lt=numbers.stop)
    return [load_reveal(stored) for stored in rounds.values_list("reveal", flat=True)]
