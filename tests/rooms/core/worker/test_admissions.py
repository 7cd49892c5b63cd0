"""Sockets that are recognised together."""

from datetime import timedelta
from functools import partial

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.auth.identity import GUEST_KEY
from accounts.auth.sessions import SessionStore
from accounts.models import AddressBan, Player, Sanction
from rooms.core.actions.lookup import find_room
from rooms.core.sockets.caller import Caller
from rooms.core.worker.admissions import _admit_all


def admission(visitor, address="127.0.0.1"):
    Player.objects.filter(pk=visitor.player.pk).update(address=address, seen_at=timezone.now())
    session = SessionStore()
    session[GUEST_KEY] = [visitor.player.pk, 0]
    session.save()
    cookie = (b"cookie", f"bspoker_session={session.session_key}".encode())
    caller = Caller({"path": "/", "headers": [cookie], "client": (address, 0)})

    def recognise(handshake):
        player = caller.identify(handshake)
        return player.name, find_room(visitor.code, player=player, address=address).code

    handshake = caller.request()
    return handshake, partial(recognise, handshake)


def test_any_number_of_guests_take_five_queries(site, django_assert_num_queries):
    visitors = [each for _ in range(4) for each in site.open_room("Ann", "Bo", "Cy")]
    admissions = [admission(visitor) for visitor in visitors]
    with django_assert_num_queries(5):
        outcomes = _admit_all(admissions)
    assert outcomes == [(visitor.player.name, visitor.code) for visitor in visitors]


def test_each_is_refused_or_fails_alone(site):
    ann, banned, expired, carried, blocked = site.open_room("Ann", "Bo", "Cy", "Di", "Ed")
    admissions = [*map(admission, (ann, banned, expired, carried)), admission(blocked, "127.0.0.2")]
    Sanction.objects.create(player=banned.player, kind=Sanction.Kind.BAN, reason="Spam")
    Session.objects.filter(pk=admissions[2][0].session.session_key).update(
        expire_date=timezone.now() - timedelta(seconds=1)
    )
    Player.objects.filter(pk=carried.player.pk).update(times_carried=1)
    tomorrow = timezone.now() + timedelta(days=1)
    AddressBan.objects.create(address="127.0.0.2", reason="Spam", until=tomorrow)

    crash, admitted, *refused = _admit_all([(admissions[0][0], lambda: 1 / 0), *admissions])
    assert isinstance(crash, ZeroDivisionError)
    assert admitted == ("Ann", ann.code)
    codes = [refusal.code for refusal in refused]
    assert codes == ["banned", "unauthenticated", "unauthenticated", "banned"]
