"""The data migrations, run on rows as the release left them."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection

from accounts.models import BlockedWord, ModerationEntry, PersonalMute, Player
from accounts.players import muted_ids_column
from accounts.text.word_filter import objection_to
from rooms.models import Report

pytestmark = pytest.mark.django_db


def migrate(name):
    for operation in import_module(f"accounts.migrations.{name}").Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))


def test_stored_mutes_become_rows_without_the_deleted_players_in_them():
    bo, cy = (Player.objects.create(name=name) for name in ("Bo", "Cy"))
    ann = Player.objects.create(name="Ann", muted_ids=[cy.pk, 10**9, bo.pk])
    migrate("0004_fill_mutes_and_log_links")
    assert list(PersonalMute.objects.order_by("pk").values_list("muter", "muted")) == [
        (ann.pk, cy.pk),
        (ann.pk, bo.pk),
    ]
    assert not muted_ids_column.players_to_adopt()


def test_stored_log_entries_are_linked_to_the_player_whom_they_name():
    ann = Player.objects.create(name="Ann", user=User.objects.create(username="ann"))
    report = Report.objects.create(accused=ann)
    naming = [f"Ann (player #{ann.pk})", f"Report on Ann (#{report.pk})", "user: ann"]
    for target in [*naming, "Gone (player #999999)", "room: ABCD-EFGH"]:
        ModerationEntry.objects.create(target=target)
    migrate("0004_fill_mutes_and_log_links")
    assert [entry.target for entry in ann.log_entries.order_by("pk")] == naming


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
