"""Finished games in which every raise is the smallest one."""

from random import Random

from django.utils import timezone

from game.models import Game, Participant, PlayedMove
from game.records import played_round, record_start
from game.rules import CALL, Rules, apply_move, new_game, next_round
from game.stored_state import dump_rules
from tests.support.server import ROOT

LONGEST = Rules(start_cards=1, lose_at=27)


def slow_rounds(rules=LONGEST, bids_per_round=314):
    """Two players climb to the highest bid. With an even number of bids, they lose by turns."""
    rng, rounds = Random(1), []
    ladder = list({rules.level(bid): bid for bid in rules.bids}.values())
    state = new_game(2, rng, rules, opener=0)
    while True:
        for move in [*ladder[-bids_per_round:], CALL]:
            state = apply_move(state, state.to_move, move)
        rounds.append(state.reveal)
        if state.outcome:
            return rounds
        state = next_round(state, rng)


def store_slow_game(rules=LONGEST, bids_per_round=314, from_turn=0):
    return store_game(rules, slow_rounds(rules, bids_per_round), from_turn)


def store_game(rules, rounds, from_turn=0):
    """Gives the id of a shared game, whose seats were taken over at `from_turn`."""
    game = Game(
        rules=dump_rules(rules), is_shared=True, finished_at=timezone.now(), loser=rounds[-1].loser
    )
    seats = [
        Participant(
            seat=seat, name=name, kind="guest", from_turn=from_turn, place=1 + (seat == game.loser)
        )
        for seat, name in enumerate(
            ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"][: len(rounds[0].hands)]
        )
    ]
    record_start(game, seats)
    for played in rounds:
        played_round(game.pk, played).save()
    moves = (move for played in rounds for move in (*played.bids, (played.caller, CALL)))
    PlayedMove.objects.bulk_create(
        PlayedMove(game=game, turn=turn, seat=seat, move=str(move))
        for turn, (seat, move) in enumerate(moves)
    )
    return game.pk


def serve_slow_games(server, *arguments):
    """Stores a game on a running server for each text of arguments, and gives their ids."""
    return server.shell(
        f"import sys; sys.path.append({str(ROOT)!r}); from tests.bots.long_games import *;"
        + ";".join(f"print(store_slow_game({text}))" for text in arguments)
    ).split()
