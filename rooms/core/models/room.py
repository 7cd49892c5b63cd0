"""A room: its settings, and the game that it plays."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from game.models import Game
from game.rules import STANDARD_RULES, Rules
from game.stored_state import dump_rules, load_rules
from rooms import codes

# Release f9700ea reads and writes these rules as columns, and shares the database in an upgrade.
RULES_IN_COLUMNS = ("start_cards", "lose_at", "elimination")

LONGEST_TABLE_NAME = 40


class Phase(models.TextChoices):
    LOBBY = "lobby"
    BIDDING = "bidding"
    REVEAL = "reveal"
    FINISHED = "finished"
    CLOSED = "closed"


IN_PLAY = (Phase.BIDDING, Phase.REVEAL)


class Pace(models.TextChoices):
    RELAXED = "relaxed", pgettext_lazy("pace", "Relaxed")
    NORMAL = "normal", pgettext_lazy("pace", "Normal")
    FAST = "fast", pgettext_lazy("pace", "Fast")


class Room(models.Model):
    """Change it, and its members, only through `rooms.core.store.changes`."""

    class Mode(models.TextChoices):
        PRIVATE = "private"
        QUICK = "quick"

    code = models.CharField(primary_key=True, max_length=codes.LENGTH, default=codes.new_code)
    mode = models.CharField(max_length=10, choices=Mode, default=Mode.PRIVATE)
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.LOBBY)
    version = models.PositiveBigIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0)
    # The last turn at which the bots could have called out of turn, and none did.
    bots_passed_turn = models.PositiveIntegerField(null=True)
    last_line = models.PositiveIntegerField(default=0)
    # Rises when earlier lines are deleted, or their author's name changes.
    chat_revision = models.PositiveIntegerField(default=0, db_default=0)
    creator = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")
    host = models.ForeignKey(Player, null=True, on_delete=models.SET_NULL, related_name="+")

    name = models.TextField(blank=True, default="", db_default="")
    # Who answers for the name. A worker of release f9700ea deletes players without this column.
    named_by = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, db_constraint=False, related_name="+"
    )
    # Shown on the home page, for anyone to join or watch.
    listed = models.BooleanField(default=False, db_default=False)
    # A standing table, which outlasts its evenings. Its `creator` is whoever keeps it now.
    standing = models.BooleanField(default=False, db_default=False)
    season = models.PositiveIntegerField(default=1, db_default=1)
    # When a standing table last had a game, or else when it was kept.
    played_at = models.DateTimeField(null=True)
    # The code that replaced this closed room's.
    moved_to = models.CharField(max_length=codes.LENGTH, blank=True, default="", db_default="")

    # Read and set these four through `rules`.
    start_cards = models.PositiveSmallIntegerField(default=STANDARD_RULES.start_cards)
    lose_at = models.PositiveSmallIntegerField(default=STANDARD_RULES.lose_at)
    elimination = models.BooleanField(default=STANDARD_RULES.elimination)
    other_rules = models.JSONField(default=dict, db_default={})

    # Until the host chooses, the odds and the clock depend on who sits down: see `Table`.
    are_odds_chosen = models.BooleanField(default=False, db_default=False)
    show_odds = models.BooleanField(default=False)
    is_clock_chosen = models.BooleanField(default=False)
    turn_seconds = models.PositiveSmallIntegerField(null=True)
    loser_gives_seat = models.BooleanField(default=False, db_default=False)
    pace = models.CharField(
        max_length=10, choices=Pace, default=Pace.NORMAL, db_default=Pace.NORMAL.value
    )
    # Since when the host has had its games rated: see `rooms.core.table.rated`.
    rated_since = models.DateTimeField(null=True)
    # Someone has asked for the result of this game, which only bots still play.
    skips_to_result = models.BooleanField(default=False, db_default=False)

    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="+")
    # Its last move may be sent again after a rematch has begun.
    last_finished_game = models.ForeignKey(
        Game, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # How the last game ended for each seat: see `rooms.core.table.result`.
    result = models.JSONField(null=True, editable=False)
    # The one place where hidden cards are stored.
    state = models.JSONField(null=True, editable=False)

    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    # When the present turn or reveal began.
    waiting_since = models.DateTimeField(default=timezone.now)
    # When play last became possible again. No time before this counts against anyone.
    resumed_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Since when the room has failed to load, or to act on its deadline.
    set_aside_at = models.DateTimeField(null=True)

    class Meta:
        permissions = [("close_room", "Can close a room")]
        indexes = [models.Index(fields=["code"], condition=Q(listed=True), name="listed_rooms")]

    def __str__(self) -> str:
        return self.display_code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def display_code(self) -> str:
        return codes.display_code(self.code)

    @property
    def rated(self) -> bool:
        return self.rated_since is not None

    @rated.setter
    def rated(self, is_rated: bool) -> None:
        self.rated_since = (self.rated_since or timezone.now()) if is_rated else None

    @property
    def rules(self) -> Rules:
        return load_rules({key: getattr(self, key) for key in RULES_IN_COLUMNS} | self.other_rules)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        stored = dump_rules(rules)
        for key in RULES_IN_COLUMNS:
            setattr(self, key, stored.pop(key))
        self.other_rules = stored
