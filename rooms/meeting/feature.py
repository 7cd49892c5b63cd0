from collections.abc import Collection, Mapping

from django.db.models import Q
from django.urls import path
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from prometheus_client import Gauge

from accounts.lib.refusals import Refusal
from accounts.models import Player, SiteSettings
from accounts.players.restrictions import check_may_chat
from rooms.core.actions.naming import clean_table_name
from rooms.core.features import Context, Feature
from rooms.core.store.refresh import refresh
from rooms.core.table.events import Event, RoomClosed, RoomTakenDown
from rooms.core.table.table import Table
from rooms.meeting import views
from rooms.meeting.admin import ListedFilter
from rooms.meeting.models import IN_QUEUE, Listing, Ticket
from rooms.meeting.presence.frames import HomeParts, Seekers
from rooms.meeting.presence.headcount import count_people
from rooms.meeting.presence.home_parts import site_parts
from rooms.meeting.presence.overview import current_overview
from rooms.meeting.presence.sockets import HomeSocket, SeekersSocket
from rooms.meeting.queue import matchmaking
from rooms.meeting.queue.frames import QueueFrame
from rooms.meeting.queue.sockets import QueueSocket
from rooms.meeting.queue.standby_socket import StandbySocket
from rooms.meeting.queue.topic import QueueTopic

Gauge("bspoker_queue", "Players waiting for a quick match").set_function(
    lambda: Ticket.objects.filter(state__in=IN_QUEUE).values("player").distinct().count()
)


class Meeting(Feature):
    urls = [
        path("tables", views.open_tables, name="open-tables"),
        path("api/lobby", views.lobby, name="api-lobby"),
    ]
    sockets = {
        "ws/queue/": QueueSocket.as_asgi(),
        "ws/rooms/<code>/queue/": StandbySocket.as_asgi(),
        "ws/home/": HomeSocket.serve,
        "ws/seekers/": SeekersSocket.serve,
    }
    frames = [*QueueFrame.__args__, HomeParts, Seekers]
    topics = [QueueTopic()]
    extras = {"listed": Q(listing__isnull=False)}
    state_keys = {"listed": bool}
    socket_relations = ["tickets"]
    room_admin_filters = [ListedFilter]

    def hear(self, event: Event) -> None:
        match event:
            case RoomClosed(table):
                Listing.objects.filter(room=table.room).delete()
            case RoomTakenDown(room_id):
                Listing.objects.filter(room=room_id).delete()

    def set_options(self, table: Table, player: Player, options: Mapping[str, bool]) -> None:
        was_listed, table.extras["listed"] = table.extras["listed"], options.get("listed", False)
        if table.extras["listed"] and not was_listed:
            if not SiteSettings.load().list_rooms:
                raise Refusal("listing_off", _("This site does not list rooms."), 403)
            check_may_chat(player)
            if table.room.name:
                clean_table_name(table.room.name)  # The filter may have grown since.
            Listing.objects.create(room=table.room)
        elif was_listed and not table.extras["listed"]:
            Listing.objects.filter(room=table.room).delete()

    def home_context(self, player: Player | None) -> Context:
        return {"parts": site_parts(current_overview(), get_language())}

    def admin_context(self) -> Context:
        return {"headcount": count_people()}

    def lock(self, players: Collection[Player]) -> None:
        for player in players:
            matchmaking.refresh_player(player)

    def ban(self, player: Player) -> None:
        matchmaking.refresh_player(player, drop=True)
        theirs = Listing.objects.filter(Q(room__owner=player) | Q(room__named_by=player))
        refresh(list(theirs.values_list("room", flat=True)))
        theirs.delete()

    def merge(self, guest: Player, account: Player) -> None:
        matchmaking.refresh_player(guest, drop=True)

    def erase(self, player: Player) -> None:
        matchmaking.refresh_player(player, drop=True)


feature = Meeting()
