"""What was said in a room, and reports of it."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_STORAGE, Player
from game.models import Game
from rooms import codes
from rooms.core.models.room import Room


class Chat(models.Model):
    """A room has one from its first line on."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    last_line = models.PositiveIntegerField(default=0)
    # Rises when earlier lines are deleted, or their author's name changes.
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Chat of {self.room}"


class ChatLine(models.Model):
    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="lines", db_index=False)
    number = models.PositiveIntegerField()
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="chat_lines")
    name = models.CharField(max_length=NAME_STORAGE)
    text = models.TextField()
    said_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="lines_in_order")]

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


class Report(models.Model):
    class Outcome(models.TextChoices):
        """From the mildest to the gravest."""

        OPEN = "open", _("Open")
        DISMISSED = "dismissed", _("Dismissed")
        WARNING = "warning", _("Warned")
        UNLISTED = "unlisted", _("Unlisted")
        RENAME = "rename", _("Renamed")
        MUTE = "mute", _("Muted")
        BAN = "ban", _("Banned")

    reporter = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="reports_made"
    )
    accused = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="reports_against"
    )
    reason = models.TextField(blank=True)
    # Copies, as names change and a room's chat goes with the room.
    accused_name = models.CharField(max_length=NAME_STORAGE)
    # Only once the accused is deleted, and only while the report is open.
    accused_address = models.CharField(max_length=45, blank=True)
    room_code = models.CharField(max_length=codes.LENGTH, db_index=True)
    chat = models.JSONField(default=list)
    # Set where the report is about the name that the accused gave the room.
    table_name = models.TextField(blank=True, default="")
    # The authors of those lines.
    quoted = models.ManyToManyField(Player, related_name="reports_quoting")
    room = models.ForeignKey(Room, null=True, on_delete=models.SET_NULL, related_name="+")
    game = models.ForeignKey(Game, null=True, on_delete=models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN, db_index=True)
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    def __str__(self) -> str:
        return f"Report on {self.accused_name or 'a deleted player'}"
