"""Stores a game of over 14,800 moves, up to its last call. This runs in `bspoker shell`."""

from functools import reduce
from random import Random

from game.models import PlayedMove
from game.records import played_round
from game.rules import CALL, apply_move, next_round
from rooms.core.store.changes import locked_table


def play_to_the_last_call(code):
    """Two players bid every level in every round, and lose by turns."""
    with locked_table(code) as table:
        state, game_id, rng = table.state, table.room.game_id, Random(1)
        ladder = list({state.rules.level(bid): bid for bid in state.rules.bids}.values())
        moves = []
        while True:
            # Starting one level up makes the other player the last bidder.
            endings = [reduce(_play, bids, state) for bids in (ladder, ladder[1:])]
            state = min(endings, key=lambda ending: max(_play(ending, CALL).card_counts))
            moves += state.bids
            called = _play(state, CALL)
            if called.outcome:
                break
            moves.append((state.to_move, CALL))
            table.new_rows.append(played_round(game_id, called.reveal))
            state = next_round(called, rng)
        assert len(moves) > 14_800
        PlayedMove.objects.bulk_create(
            PlayedMove(game_id=game_id, turn=turn, seat=seat, move=str(move))
            for turn, (seat, move) in enumerate(moves)
        )
        table.state, table.room.turn = state, len(moves)


def _play(state, move):
    return apply_move(state, state.to_move, move)
