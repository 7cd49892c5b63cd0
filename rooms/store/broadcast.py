"""Hands a committed change, from whichever thread made it, to this process's worker."""

from collections.abc import Callable, Sequence
from functools import partial

from django.db import transaction

from rooms.protocol.snapshots import Snapshot

# Empty in a management command. Workers then find the change by its version, within a second.
listeners: list[Callable[[Sequence[Snapshot]], object]] = []


def publish_on_commit(*snapshots: Snapshot) -> None:
    for listener in listeners:
        transaction.on_commit(partial(listener, snapshots))
