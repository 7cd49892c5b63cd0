import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import NAME_STORAGE, Player
from bots.personas import BOT_NAMES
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


class Away(models.TextChoices):
    """Why the stand-in plays a seat."""

    TIMEOUTS = "timeouts"
    DISCONNECTED = "disconnected"
    LEFT = "left"
    REMOVED = "removed"


GONE = (Away.LEFT, Away.REMOVED)


class Pace(models.TextChoices):
    RELAXED = "relaxed", pgettext_lazy("pace", "Relaxed")
    NORMAL = "normal", pgettext_lazy("pace", "Normal")
    FAST = "fast", pgettext_lazy("pace", "Fast")


class Room(models.Model):
    """Change it, and its members, only through `rooms.store.changes`."""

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
    # Since when the host has had its games rated: see `rooms.table.rated`.
    rated_since = models.DateTimeField(null=True)
    # Someone has asked for the result of this game, which only bots still play.
    skips_to_result = models.BooleanField(default=False, db_default=False)

    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="+")
    # Its last move may be sent again after a rematch has begun.
    last_finished_game = models.ForeignKey(
        Game, null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # How the last game ended for each seat: see `rooms.table.result`.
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


class Member(models.Model):
    """A person or a bot in a room: in a seat, or watching."""

    room = models.ForeignKey(Room, on_delete=models.CASCADE, related_name="members")
    # Null for a bot, and for a deleted player whose seat is still in play.
    player = models.ForeignKey(
        Player, null=True, on_delete=models.SET_NULL, related_name="memberships"
    )
    bot_level = models.CharField(max_length=10, blank=True)
    bot_face = models.PositiveSmallIntegerField(null=True)
    seat = models.PositiveSmallIntegerField(null=True)
    # A seat that was handed over: the one to get at the next deal, and the one that was lost.
    takes_seat = models.PositiveSmallIntegerField(null=True)
    former_seat = models.PositiveSmallIntegerField(null=True)
    # They go on as another member: after a merge, or after their seat went to someone with no
    # score here, who is most likely themselves in another browser.
    is_replaced = models.BooleanField(default=False, db_default=False)
    # A program that the host seated. As with a bot, the table does not wait for it between turns.
    is_invited = models.BooleanField(default=False, db_default=False)
    # Orders the line for seats. Release f9700ea leaves it null, which comes first.
    watching_since = models.DateTimeField(null=True)

    offline_since = models.DateTimeField(null=True)
    away = models.CharField(max_length=12, choices=Away, blank=True)
    timeouts_in_a_row = models.PositiveSmallIntegerField(default=0)
    is_ready = models.BooleanField(default=False)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_place_per_player"),
            models.UniqueConstraint(fields=["room", "seat"], name="one_member_per_seat"),
            models.CheckConstraint(
                condition=Q(bot_level="") | Q(player=None), name="bots_are_not_players"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_bot(self) -> bool:
        return bool(self.bot_level)

    @property
    def is_gone(self) -> bool:
        return self.away in GONE

    @property
    def is_in_room(self) -> bool:
        """False once they have gone and no seat waits for them."""
        return self.seat is not None or not self.is_gone

    @property
    def has_score(self) -> bool:
        return bool(self.wins or self.losses)

    @property
    def is_connected(self) -> bool:
        return self.offline_since is None

    @property
    def name(self) -> str:
        if self.bot_face is not None:
            return BOT_NAMES[self.bot_level][self.bot_face]
        if self.player:
            return self.player.name
        # Not translated, as everyone at the table is sent it. Each browser words it for itself.
        return "Guest" if self.is_replaced else "Deleted player"

    @property
    def kind(self) -> str:
        return "bot" if self.is_bot else self.player.kind if self.player else "guest"

    def pass_score_to(self, other: "Member") -> None:
        other.wins, other.losses = other.wins + self.wins, other.losses + self.losses
        self.wins = self.losses = 0


# The next two have no constraints on what they refer to. A worker of release f9700ea deletes
# players, rooms and games without them, and housekeeping then removes the rows that are left over.


class Regular(models.Model):
    """Someone who belongs to a standing table. Pages call them its members."""

    room = models.ForeignKey(
        Room, models.CASCADE, db_constraint=False, db_index=False, related_name="regulars"
    )
    player = models.ForeignKey(
        Player, models.CASCADE, db_constraint=False, related_name="regular_at"
    )
    # When they last sat down, or were dealt in.
    seated_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="regular_once")]

    def __str__(self) -> str:
        return self.player.name


class TableGame(models.Model):
    """A game of a standing table. The standings are counted from these."""

    game = models.OneToOneField(
        Game, models.CASCADE, primary_key=True, db_constraint=False, related_name="at_table"
    )
    room = models.ForeignKey(Room, models.CASCADE, db_constraint=False, related_name="games")
    season = models.PositiveIntegerField()

    def __str__(self) -> str:
        return self.game_id


class Heartbeat(models.Model):
    """A running worker. A killed one says no goodbye, so its silence has to speak for it."""

    class Trouble(models.TextChoices):
        DATABASE = "database", _("Cannot store moves")
        REDIS = "redis", _("Cannot reach Redis")

    id = models.UUIDField(primary_key=True)
    beat_at = models.DateTimeField()
    # These three are only for the admin's first page.
    name = models.TextField(default="", db_default="")
    started_at = models.DateTimeField(null=True)
    trouble = models.CharField(max_length=10, choices=Trouble, default="", db_default="")
    secret_check = models.CharField(max_length=16)
    # Which release the worker runs. The first does not know this column, and so leaves it at 1.
    generation = models.PositiveSmallIntegerField(default=2, db_default=1)

    def __str__(self) -> str:
        return str(self.id)


class Connection(models.Model):
    """An open socket at a table."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="connections")
    worker = models.ForeignKey(Heartbeat, on_delete=models.CASCADE, related_name="connections")

    def __str__(self) -> str:
        return str(self.id)


class Queue(models.Model):
    """The quick-match queue. Its one row is the lock under which tables are formed."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    version = models.PositiveBigIntegerField(default=0)
    starts_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "Quick-match queue"


class Standby(models.TextChoices):
    """Where someone stands who is in the queue while they play bots."""

    WAITING = "waiting"
    OFFERED = "offered"
    ACCEPTED = "accepted"
    PASSED = "passed"
    SEATED = "seated"


class Ticket(models.Model):
    """An open socket in the queue. It keeps the room that it was given until the socket closes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="tickets")
    worker = models.ForeignKey(Heartbeat, on_delete=models.CASCADE, related_name="tickets")
    joined_at = models.DateTimeField(default=timezone.now)
    room = models.ForeignKey(Room, null=True, on_delete=models.CASCADE, related_name="+")
    # The room is not a new match, but a game that they already had.
    was_playing = models.BooleanField(default=False)
    people_only = models.BooleanField(default=False, db_default=False)
    # Set only at a bot table. That is its `room`, so a worker of release f9700ea never seats it.
    standby = models.CharField(max_length=10, choices=Standby, default="", db_default="")
    offer_ends_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.id)


class ProgramOffer(models.Model):
    """An open socket by which a program offers itself to hosts."""

    id = models.UUIDField(primary_key=True)
    # No constraints, as a worker of release f9700ea deletes both without knowing of this table.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="program_offers", db_constraint=False
    )
    worker = models.ForeignKey(Heartbeat, models.CASCADE, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return str(self.id)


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
        OPEN = "open", _("Open")
        DISMISSED = "dismissed", _("Dismissed")
        WARNING = "warning", _("Warned")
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
    table_name = models.TextField(blank=True, default="", db_default="")
    # The authors of those lines. A worker of release f9700ea deletes players without this table.
    quoted = models.ManyToManyField(Player, db_constraint=False, related_name="reports_quoting")
    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN, db_index=True)
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    def __str__(self) -> str:
        return f"Report on {self.accused_name or 'a deleted player'}"
