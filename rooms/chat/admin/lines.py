from django.contrib import admin

from accounts.admin.players import PlayerFilter, player_link
from accounts.admin.sanctioning import SanctioningAdmin
from accounts.models import Player
from rooms.chat.models import ChatLine


@admin.register(ChatLine)
class ChatLineAdmin(SanctioningAdmin[ChatLine]):
    list_display = ["said_at", "in_room", "speaker", "text"]
    list_filter = ["said_at", PlayerFilter]
    link_filters = ("room",)
    list_select_related = ["player", "room"]
    search_fields = ["text", "name"]
    ordering = ["-pk"]
    fields = ["said_at", "in_room", "speaker", "name", "text"]

    def player_of(self, row: ChatLine) -> Player:
        return row.player

    def in_room(self, line: ChatLine) -> str:
        return line.room.display_code

    def speaker(self, line: ChatLine) -> str:
        return player_link(line.player)
