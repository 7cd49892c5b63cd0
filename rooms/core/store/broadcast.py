"""Hands news, from whichever thread has it, to this process's worker."""

from collections.abc import Callable, Sequence
from functools import partial

from django.db import transaction

from rooms.core.protocol.snapshots import Snapshot

# Empty in a management command. Workers then find a change by its version, within a second.
snapshot_listeners: list[Callable[[Sequence[Snapshot]], object]] = []
suspect_listeners: list[Callable[[str], object]] = []


def publish_on_commit(*snapshots: Snapshot) -> None:
    for listener in snapshot_listeners:
        transaction.on_commit(partial(listener, snapshots))


def report_suspect(room_id: str) -> None:
    """Something failed in this room. The worker examines it, and sets it aside if it is broken."""
    for listener in suspect_listeners:
        listener(room_id)
