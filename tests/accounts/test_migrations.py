"""The data migrations, run on rows as the release left them."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.contrib.auth.models import User
from django.db import connection
from django.db.migrations import RunPython
from django.db.migrations.loader import MigrationLoader

from accounts.models import BlockedWord, ModerationEntry, PersonalMute, Player, Sanction
from accounts.text.word_filter import objection_to
from game.models import Game, Participant
from rooms.chat import reports
from rooms.chat.models import Report
from tests.support.searching import tables_holding

pytestmark = pytest.mark.django_db


def migrate(name, app="accounts"):
    for operation in import_module(f"{app}.migrations.{name}").Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))


def test_stored_mutes_become_rows_without_the_deleted_players_in_them():
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE accounts_player ADD muted_ids_as_copied jsonb")
    bo, cy = (Player.objects.create(name=name) for name in ("Bo", "Cy"))
    ann = Player.objects.create(name="Ann", muted_ids=[cy.pk, 10**9, bo.pk])
    then = MigrationLoader(None).project_state(("accounts", "0003_mutes_and_log_links")).apps
    copy_mutes = import_module("accounts.migrations.0004_fill_mutes_and_log_links").copy_mutes
    copy_mutes(then, SimpleNamespace(connection=connection))
    assert list(PersonalMute.objects.order_by("pk").values_list("muter", "muted")) == [
        (ann.pk, cy.pk),
        (ann.pk, bo.pk),
    ]
    copied = then.get_model("accounts.Player").objects.values_list("muted_ids_as_copied", flat=True)
    assert copied.get(pk=ann.pk) == ann.muted_ids


def test_a_providers_profile_and_the_real_name_that_came_with_it_are_erased():
    ann = User.objects.create(username="ann", first_name="Zoltana", last_name="Zoltana")
    SocialAccount.objects.create(user=ann, provider="google", uid="42", extra_data={"n": "Zoltana"})
    User.objects.create(username="bo", first_name="Typed in the admin")
    migrate("0011_identities_name_their_issuer")
    assert tables_holding("Zoltana") == set()
    assert SocialAccount.objects.get(user=ann).uid == "42"
    assert User.objects.get(username="bo").first_name == "Typed in the admin"


def test_stored_log_entries_are_linked_to_the_player_whom_they_name():
    ann = Player.objects.create(name="Ann", user=User.objects.create(username="ann"))
    report = Report.objects.create(accused=ann)
    naming = [f"Ann (player #{ann.pk})", f"Report on Ann (#{report.pk})", "user: ann"]
    for target in [*naming, "Gone (player #999999)", "room: ABCD-EFGH"]:
        ModerationEntry.objects.create(target=target)
    migrate("0004_fill_mutes_and_log_links")
    assert [entry.target for entry in ann.log_entries.order_by("pk")] == naming


def test_a_merged_guests_log_entries_follow_their_sanction_and_a_deleted_ones_lose_the_name(site):
    account = Player.objects.create(name="Ann")
    Sanction.objects.create(player=account, kind="mute", reason="Rude")
    for action, target in [
        ("Mute (for good): Rude", "Lucky Otter (player #9001)"),
        ("Mute (for good): Rude", "Xanthippe (player #9002)"),  # By the same action.
        ("Lifted: Mute", "Lucky Otter (player #9001)"),
    ]:
        site.be_down_for(0.01)
        ModerationEntry.objects.create(action=action, target=target)
    migrate("0007_forget_deleted_players")
    entries = ModerationEntry.objects.order_by("pk")
    assert list(entries.values_list("action", "target", "player")) == [
        ("Mute (for good): Rude", "Lucky Otter (player #9001)", account.pk),
        ("Mute (for good)", "Deleted player (player #9002)", None),
        ("Lifted: Mute", "Lucky Otter (player #9001)", account.pk),
    ]


def test_the_logs_lose_the_names_of_deleted_players_and_keep_the_rest(admin_user):
    gone = User.objects.create(username="xanthippe")
    LogEntry.objects.log_actions(admin_user.pk, [gone, admin_user], DELETION)
    gone.delete()
    kept = ["user: admin", "room: ABCD-EFGH", "blocked word: turnip"]
    for target in [*kept, "user: xanthippe", "Report on Xanthippe (#7)"]:
        ModerationEntry.objects.create(target=target)
    migrate("0007_forget_deleted_players")
    assert tables_holding("Xanthippe") == set()
    targets = [entry.target for entry in ModerationEntry.objects.order_by("pk")]
    assert targets == [*kept, "A deleted or renamed user", "Report #7"]
    assert LogEntry.objects.get().object_repr == "admin"


@pytest.fixture
def old_log(site):
    """The log as it is halfway through the migration that links its moderators."""
    loader = MigrationLoader(None)
    state = loader.project_state(("accounts", "0012_receipts"))
    operations = loader.get_migration("accounts", "0013_link_moderators").operations
    for operation in operations[:2]:
        operation.state_forwards("accounts", state)
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE accounts_moderationentry ADD moderator_name varchar(150)")
    entries = state.apps.get_model("accounts.ModerationEntry").objects

    def add(by="", **fields):
        site.be_down_for(0.1)
        return entries.create(moderator_name=by, **fields).pk

    def upgrade():
        for operation in operations:
            if isinstance(operation, RunPython):
                operation.code(state.apps, SimpleNamespace(connection=connection))

    return SimpleNamespace(add=add, upgrade=upgrade)


def account(username):
    return Player.objects.create(name="Someone", user=User.objects.create(username=username))


def test_stored_entries_go_to_whoever_had_their_username_at_the_time(site, old_log):
    account("ann")
    renamed, self_renamed = account("robert"), account("boss")
    expected = {old_log.add("ann"): "ann", old_log.add("gone"): "Deleted moderator"}
    expected[old_log.add("reused")] = "Deleted moderator"
    expected[old_log.add("root", target="user: bob", player_id=renamed.pk)] = "boss"
    expected[old_log.add("bob")] = "robert"
    site.be_down_for(60)
    account("reused")
    LogEntry.objects.log_actions(self_renamed.user_id, [self_renamed.user], CHANGE)
    expected[old_log.add("root", target="user: boss", player_id=self_renamed.pk)] = "boss"
    expected[old_log.add("reused")] = "reused"
    old_log.upgrade()
    assert {entry.pk: entry.by() for entry in ModerationEntry.objects.all()} == expected


def test_stored_entries_that_no_deletion_would_find_are_linked_or_lose_their_name(old_log):
    ann, playerless = account("ann"), User.objects.create(username="xanthippe")
    old_log.add(target=f"Ann (player #{ann.pk})", action="Mute (for good): Rude")
    old_log.add(target="Xanthippe (player #9001)", action="Ban (for good): Xanthippe spams")
    old_log.add(target="user: xanthippe", action="Added")
    old_log.add(target="user: xanthippe2", action="Added", player_id=account("x").pk)
    old_log.add(target="room: ABCD-EFGH", action="Closed")
    with connection.cursor() as cursor:  # As a worker that knew nothing of the link did.
        cursor.execute("DELETE FROM accounts_player WHERE id > %s", [ann.pk])
    old_log.upgrade()
    assert list(
        ModerationEntry.objects.order_by("pk").values_list("target", "action", "player")
    ) == [
        (f"Ann (player #{ann.pk})", "Mute (for good): Rude", ann.pk),
        ("Deleted player (player #9001)", "Ban (for good)", None),
        (f"user #{playerless.pk}", "Added", None),
        ("A deleted or renamed user", "Added", None),
        ("room: ABCD-EFGH", "Closed", None),
    ]


def test_a_merged_guests_seat_loses_its_name_only_beside_a_deleted_player():
    ann = Player.objects.create(name="Ann")
    for first_seat in ({"player": ann, "name": "Ann"}, {"name": ""}):
        seats = [first_seat, {"name": "Lucky Otter"}, {"name": "Bot", "bot_level": "easy"}]
        game = Game.objects.create(rules={})
        for number, seat in enumerate(seats):
            Participant.objects.create(game=game, seat=number, **seat)
    migrate("0007_forget_deleted_players")
    names = [seat.shown_name for seat in Participant.objects.order_by("pk")]
    assert names == ["Ann", "Lucky Otter", "Bot", "Deleted player", "Guest", "Bot"]


def test_stored_reports_lose_the_words_of_those_who_have_gone_once_they_are_handled(admin_user):
    ann, bo = (Player.objects.create(name=name) for name in ("Ann", "Bo"))
    chat = [
        {"id": number, "player": author, "text": text, "by_accused": author == ann.pk}
        for number, (author, text) in enumerate([(ann.pk, "Rude"), (9001, "Gone"), (bo.pk, "Hi")])
    ]
    handled, still_open = (
        Report.objects.create(accused=ann, reason="Gone too", chat=chat, outcome=outcome)
        for outcome in ("dismissed", "open")
    )
    migrate("0003_quoted_players", app="rooms")
    still_open.refresh_from_db()
    assert still_open.reason == "Gone too"
    assert still_open.chat == chat
    repair = import_module("rooms.migrations.0008_repair_and_constrain")
    repair._drop_lines_of_deleted_players(lambda label: apps.get_model(label).objects)
    reports.dismiss(report=still_open, moderator=admin_user)
    for report in (handled, still_open):
        report.refresh_from_db()
        assert report.reason == ""
        assert [line["text"] for line in report.chat] == ["Rude", "Hi"]


@pytest.mark.parametrize(
    "text", ["Désolé, je suis en retard", "Il y a des retards", "¡Hola, Kike!", "mtoto wa kike"]
)
def test_the_starter_words_spare_the_everyday_words_of_other_languages(text):
    assert objection_to(text) is None


@pytest.mark.parametrize("text", ["you retard", "You’re a RETARD!", "u are a retard"])
def test_they_still_block_the_insult(text):
    assert objection_to(text)


def test_a_word_that_moderators_chose_or_removed_stays_as_they_left_it():
    BlockedWord.objects.all().delete()
    BlockedWord.objects.create(pk=100, word="retard")  # Removed, and then entered again.
    BlockedWord.objects.create(pk=8, word="turnip")  # Changed.
    migrate("0006_unblock_everyday_words")
    assert [row.word for row in BlockedWord.objects.all()] == ["retard", "turnip"]
