"""Recognising the players of new sockets. Those that wait at the same time share the queries."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from django.core.handlers.asgi import ASGIRequest

from accounts.auth.identity import GUEST_KEY, client_address, guests_by_id
from accounts.auth.sessions import sessions_by_key
from accounts.lib.callers_context import CallersContext
from accounts.lib.refusals import DATABASE_OUTAGES
from accounts.players.restrictions import unlifted_bans, unlifted_sanctions
from rooms.core.actions.lookup import memberships
from rooms.core.worker.groups import Groups
from rooms.core.worker.threads import in_admission_thread

T = TypeVar("T")
Admission = tuple[ASGIRequest, Callable[[], Any]]


async def admit(handshake: ASGIRequest, recognise: Callable[[ASGIRequest], T]) -> T:
    """Runs `recognise` on the admission thread."""
    result: T = await waiting((handshake, partial(CallersContext().run, recognise, handshake)))
    return result


def _admit_all(admissions: list[Admission]) -> list[Any]:
    with _guests_read_ahead([handshake for handshake, _job in admissions]):
        return [_result_or_error(job) for _handshake, job in admissions]


@contextmanager
def _guests_read_ahead(handshakes: list[ASGIRequest]) -> Iterator[None]:
    sessions = [handshake.session for handshake in handshakes]
    with sessions_by_key.read_ahead(each.session_key for each in sessions if each.session_key):
        guest_ids = [each[GUEST_KEY][0] for each in sessions if GUEST_KEY in each]
    with (
        # First, so that a sanction which comes too late to be read raises a revision after this.
        guests_by_id.read_ahead(guest_ids) as guests,
        unlifted_sanctions.read_ahead(guest.pk for guest in guests),
        unlifted_bans.read_ahead(map(client_address, handshakes)),
        memberships.read_ahead(guest.pk for guest in guests),
    ):
        yield


def _result_or_error(job: Callable[[], T]) -> T | Exception:
    try:
        return job()
    except DATABASE_OUTAGES:
        raise
    except Exception as error:  # It is raised again in its own socket.
        return error


# Two groups keep the thread busy.
waiting: Groups[Admission] = Groups(lambda group: in_admission_thread(_admit_all, group), at_once=2)
