"""The scripted players of one room, who play game after game."""

import asyncio
import random
from collections.abc import Callable, Mapping, Sequence
from time import perf_counter
from uuid import uuid4

from benchmarks.capacity.seat import Seat

# This makes a round last six moves on average.
CALL_CHANCE = 0.2

# A game's id, a turn and a move.
AckedMove = tuple[str, int, str]


class Party:
    def __init__(self, code: str, players: Sequence[Mapping[str, str]], sites: Sequence[str]):
        """`players` holds each one's headers, the host first. They take `sites` in turn."""
        self.code = code
        self.seats = [
            Seat(f"{sites[number % len(sites)]}/ws/rooms/{code}/", headers, self._look)
            for number, headers in enumerate(players)
        ]
        self.acked: list[AckedMove] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._awaited: tuple[Callable[[], bool], asyncio.Future[None]] | None = None

    @property
    def is_seated(self) -> bool:
        return all(seat.state for seat in self.seats)

    async def sit_down(self) -> None:
        self._tasks = [asyncio.create_task(seat.stay()) for seat in self.seats]
        await self._until(lambda: self.is_seated)

    def get_up(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def move(self, call_chance: float = CALL_CHANCE) -> float:
        """Returns the seconds from sending the move until everyone has seen it."""
        mover = await self.next_mover()
        state = mover.state
        assert state is not None
        calls = state.you.can_call and random.random() < call_chance
        move = "bs" if calls else state.you.lowest_raise or "bs"
        sent_at = perf_counter()
        mover.send(type="move", id=str(uuid4()), turn=state.turn, move=move)
        await self._until(lambda: not mover.unacked)
        self.acked.append((str(state.game), state.turn, move))
        await self._until(lambda: all(s.state and s.state.turn > state.turn for s in self.seats))
        return perf_counter() - sent_at

    async def next_mover(self) -> Seat:
        """Starts a game, if there is none."""
        host = self.seats[0]

        def is_between_games() -> bool:
            return host.state is not None and host.state.phase in ("lobby", "finished")

        while not (mover := next((seat for seat in self.seats if seat.is_to_move), None)):
            if is_between_games():
                host.send(type="start", id="start")
                await self._until(lambda: not (host.unacked or is_between_games()))
            await self._until(lambda: is_between_games() or any(s.is_to_move for s in self.seats))
        return mover

    async def _until(self, condition: Callable[[], bool]) -> None:
        self._awaited = condition, asyncio.get_running_loop().create_future()
        self._look()
        await self._awaited[1]

    def _look(self) -> None:
        if self._awaited is None or self._awaited[1].done():
            return
        condition, future = self._awaited
        if refusal := next((seat.refusal for seat in self.seats if seat.refusal), None):
            future.set_exception(RuntimeError(f"A player was refused: {refusal}"))
        elif condition():
            future.set_result(None)
