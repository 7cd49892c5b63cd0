"""Writing a game's record as it is played, and reading its rounds back."""

from collections.abc import Sequence

from game.models import Game, Participant, PlayedRound
from game.rules import Reveal, Rules
from game.stored_state import dump_reveal, dump_rules, load_reveal


def record_start(*, rules: Rules, participants: Sequence[Participant], is_open_match: bool) -> Game:
    game = Game.objects.create(rules=dump_rules(rules), is_open_match=is_open_match)
    for participant in participants:
        participant.game = game
    Participant.objects.bulk_create(participants)
    return game


def record_round(*, game_id: str, reveal: Reveal) -> None:
    PlayedRound.objects.create(game_id=game_id, number=reveal.round, reveal=dump_reveal(reveal))


def past_reveals(game_id: str) -> list[Reveal]:
    stored = PlayedRound.objects.filter(game_id=game_id).values_list("reveal", flat=True)
    return [load_reveal(reveal) for reveal in stored]
