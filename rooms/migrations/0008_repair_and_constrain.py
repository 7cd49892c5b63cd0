"""Mends what workers of the first release left while they shared a database with later ones.

They knew nothing of the newer tables, which therefore had no foreign keys. Those of this app come
back here, and those of `accounts` and `bots` in migrations that depend on this one.
"""

from datetime import UTC, datetime
from typing import Any

from django.db import migrations, models
from django.db.models import Exists, F, OuterRef, Subquery
from django.db.models.fields.json import KT
from django.utils import timezone

# Rows that go with what they refer to.
DEPENDENT = [
    ("accounts.PersonalMute", "muter"),
    ("accounts.PersonalMute", "muted"),
    ("bots.Answer", "player"),
    ("bots.Review", "participant"),
    ("rooms.Regular", "player"),
    ("rooms.Regular", "room"),
    ("rooms.Report_quoted", "player"),
    ("rooms.Report_quoted", "report"),
    ("rooms.TableGame", "game"),
    ("rooms.TableGame", "room"),
]


def repair(apps: Any, schema_editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(schema_editor.connection.alias)

    def orphans(label: str, field: str) -> Any:
        target = rows(label).model._meta.get_field(field).related_model.objects
        return rows(label).filter(
            ~Exists(target.filter(pk=OuterRef(field))), **{f"{field}__isnull": False}
        )

    for label, field in DEPENDENT:
        orphans(label, field).delete()
    orphans("rooms.Room", "named_by").update(named_by=None)
    # A program goes with its owner. As a guest who was last seen long ago, it goes at the start.
    ownerless = orphans("accounts.Player", "owner")
    rows("accounts.Token").filter(player__in=ownerless).delete()
    ownerless.update(owner=None, seen_at=datetime(2000, 1, 1, tzinfo=UTC))
    _adopt_mutes(rows)
    _drop_lines_of_deleted_players(rows)
    _mend_standing_tables(rows)
    # They kept no result, and so left that of an earlier game.
    finished = rows("rooms.Room").filter(phase="finished").alias(of_game=KT("result__game"))
    finished.exclude(game=F("of_game")).update(result=None)
    if schema_editor.connection.vendor == "postgresql":  # It alters no table with checks pending.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def _adopt_mutes(rows: Any) -> None:
    """They wrote only the column, which then differs from its copy."""
    players, mutes = rows("accounts.Player"), rows("accounts.PersonalMute")
    behind = players.exclude(muted_ids=F("muted_ids_as_copied"))
    lists = dict(behind.values_list("pk", "muted_ids"))
    existing = players.only("pk").in_bulk({pk for ids in lists.values() for pk in ids})
    mutes.filter(muter__in=behind).delete()
    mutes.bulk_create(
        mutes.model(muter_id=muter, muted_id=pk)
        for muter, ids in lists.items()
        for pk in dict.fromkeys(ids)
        if pk in existing and pk != muter
    )


def _drop_lines_of_deleted_players(rows: Any) -> None:
    """A report keeps those of its accused. They also did not note whom a report quotes."""
    reports, quoted = list(rows("rooms.Report").only("chat")), rows("rooms.Report_quoted")
    authors = {line["player"] for report in reports for line in report.chat}
    existing = rows("accounts.Player").only("pk").in_bulk(authors)
    changed = []
    for report in reports:
        kept = [line for line in report.chat if line["by_accused"] or line["player"] in existing]
        if kept != report.chat:
            report.chat = kept
            changed.append(report)
    rows("rooms.Report").bulk_update(changed, ["chat"], batch_size=100)
    links = {(report.pk, line["player"]) for report in reports for line in report.chat}
    quoted.bulk_create(
        (quoted.model(report_id=pk, player_id=by) for pk, by in links if by in existing),
        ignore_conflicts=True,
    )


def _mend_standing_tables(rows: Any) -> None:
    """They closed them as idle rooms, deleted their hosts, and did not count their games."""
    tables, games = rows("rooms.Room").filter(standing=True), rows("rooms.TableGame")
    games.bulk_create(
        games.model(game_id=game, room_id=code, season=season)
        for code, game, season in tables.filter(
            game__isnull=False, game__at_table=None
        ).values_list("code", "game", "season")
    )
    members = rows("rooms.Member").filter(room__in=tables.filter(phase="closed"))
    members.exclude(away="removed").delete()
    members.update(seat=None)
    tables.filter(phase="closed").update(phase="lobby", host=None, due_at=timezone.now())
    heirs = rows("rooms.Regular").filter(room=OuterRef("pk"))
    heirs = heirs.order_by("player__is_program", "-seated_at", "pk").values("player")
    tables.filter(creator=None).update(creator=Subquery(heirs[:1]))
    games.filter(room__in=tables.filter(creator=None)).delete()
    tables.filter(creator=None).update(standing=False, name="", listed=False, due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_link_moderators"),
        ("bots", "0003_formats"),
        ("rooms", "0007_offers_at_bot_tables"),
    ]

    operations = [
        migrations.RunPython(repair),
        migrations.AlterField(
            "regular",
            "player",
            models.ForeignKey("accounts.player", models.CASCADE, related_name="regular_at"),
        ),
        migrations.AlterField(
            "regular",
            "room",
            models.ForeignKey(
                "rooms.room", models.CASCADE, db_index=False, related_name="regulars"
            ),
        ),
        migrations.AlterField(
            "room",
            "named_by",
            models.ForeignKey("accounts.player", models.SET_NULL, null=True, related_name="+"),
        ),
        migrations.AlterField(
            "tablegame",
            "game",
            models.OneToOneField(
                "game.game",
                models.CASCADE,
                primary_key=True,
                related_name="at_table",
                serialize=False,
            ),
        ),
        migrations.AlterField(
            "tablegame",
            "room",
            models.ForeignKey("rooms.room", models.CASCADE, related_name="games"),
        ),
        migrations.AlterField(
            "report",
            "quoted",
            models.ManyToManyField("accounts.player", related_name="reports_quoting"),
        ),
    ]
