"""Work that is cheaper in bulk: whatever waits at the same time is served together."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar

from accounts.lib.refusals import Refusal

Item = TypeVar("Item")

LARGEST_GROUP = 32


class Groups(Generic[Item]):
    """Gathers items by key, and has `serve` give a result or an exception for each in a group.

    A group takes in more items until its turn comes.
    """

    def __init__(self, serve: Callable[[list[Item]], Awaitable[list[Any]]], at_once: int) -> None:
        self._serve, self._turns = serve, asyncio.Semaphore(at_once)
        self._open: dict[str, tuple[list[Item], asyncio.Task[list[Any]]]] = {}

    async def __call__(self, item: Item, key: str = "") -> Any:
        if key not in self._open:
            new: list[Item] = []
            self._open[key] = new, asyncio.create_task(self._serve_in_turn(key, new))
        items, serving = self._open[key]
        items.append(item)
        if (place := len(items)) == LARGEST_GROUP:
            del self._open[key]
        outcome = (await asyncio.shield(serving))[place - 1]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def let_pass(self) -> None:
        """Returns once each group that is waiting now has its turn."""
        async with self._turns:
            return

    async def _serve_in_turn(self, key: str, items: list[Item]) -> list[Any]:
        async with self._turns:
            if len(items) < LARGEST_GROUP:
                del self._open[key]
            try:
                return await self._serve(items)
            except Refusal as refusal:
                return [refusal] * len(items)
