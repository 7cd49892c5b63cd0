"""Writing a game's record as it is played, and reading its rounds back."""

from collections.abc import Sequence

from django.db.models import QuerySet

from accounts.lib.compiled_queries import compiled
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


def past_reveals(game_id: str) -> list[Reveal]:
    return [load_reveal(stored.reveal) for stored in _rounds(game_id)]


@compiled
def _rounds(game_id: str) -> QuerySet[PlayedRound]:
    return PlayedRound.objects.filter(game=game_id)
