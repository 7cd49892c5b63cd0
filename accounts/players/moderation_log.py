"""The log of what moderators did, and to whom. It is written in English."""

from django.contrib.auth.models import User

from accounts.models import ModerationEntry, Penalty, Player
from accounts.text.moments import written

_BEFORE_REASON = "): "


def record(moderator: User, action: str, target: str, *, naming: Player | None = None) -> None:
    """Give `naming` whenever `target` names a player, so that their deletion can find it."""
    ModerationEntry.objects.create(moderator=moderator, action=action, target=target, player=naming)


def record_about(player: Player, moderator: User, action: str) -> None:
    record(moderator, action, f"{player.name} (player #{player.pk})", naming=player)


def imposing(label: str, penalty: Penalty) -> str:
    """The action of imposing a penalty, with its length and its reason."""
    length = f"until {written(penalty.until)}" if penalty.until else "for good"
    return f"{label} ({length}{_BEFORE_REASON}{penalty.reason}"


def anonymise(player: Player) -> None:
    """What was done stays. The reason goes with the name, as it may name or quote them."""
    for entry in player.log_entries.all():
        action, has_reason, _reason = entry.action.partition(_BEFORE_REASON)
        entry.action = f"{action})" if has_reason else action
        entry.target = f"Deleted player (player #{player.pk})"
        entry.save(update_fields=["action", "target"])
