import threading

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from game.records import past_reveals
from rooms.core.actions.bot_play import Question
from rooms.core.store.changes import read_table
from rooms.core.worker import thinking
from tests.support.sitting import play_round


@pytest.fixture
def reads(monkeypatch):
    """The rounds that were asked of the database."""
    reads = []

    def in_database(work, game_id, rounds):
        reads.extend(rounds)
        return sync_to_async(work)(game_id, rounds)

    monkeypatch.setattr(thinking, "in_database", in_database)
    return reads


def test_hard_gets_each_round_once_and_thinks_on_its_own_thread(site, reads, monkeypatch):
    shown = []

    def decide(question, history):
        shown.append((threading.current_thread().name, history))

    monkeypatch.setattr(thinking.bot_play, "decide", decide)
    table = site.open_room("Ann", "Bo", start=True)
    # A worker misses the rounds in which others do the bots' thinking.
    for rounds_played in (3, 0, 1, 0, 2):
        for _ in range(rounds_played):
            play_round(table, loser=table[table[0].state["round"] % 2])
            site.wait(11)
        now = read_table(table[0].room_id)
        question = Question(now.room.code, now.room.game_id, 0, now.state, {0: "hard"}, False)
        async_to_sync(thinking.decide)(question)
        assert shown.pop() == ("bots_0", past_reveals(now.room.game_id))
    assert reads == [1, 2, 3, 5, 6]
