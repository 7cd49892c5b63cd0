"""A compiled query must give what the ORM gives, on both databases."""

import inspect
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import Count, Q
from django.db.models.query import ModelIterable
from django.db.models.sql.compiler import SQLCompiler
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.lib.compiled_queries import compiled, write
from accounts.models import Player, Sanction

pytestmark = pytest.mark.django_db


def sanctions_of(names, now):
    in_force = Sanction.objects.filter(Q(until=None) | Q(until__gt=now), lifted_at=None)
    sanctions = in_force.filter(player__name__in=names, kind="mute")
    return sanctions.select_related("player", "moderator").order_by("pk")


def fields(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


@pytest.mark.parametrize("names", [["Ann"], ["Bo", "Ann"], ["100% 'Cy' %s"], ["Nobody"]])
def test_it_fetches_the_same_rows_as_its_queryset(names, django_assert_num_queries):
    now = timezone.now()
    for name in ("Ann", "Bo", "100% 'Cy' %s"):
        player = Player.objects.create(name=name, muted_ids=[1, 2], is_program=True)
        for until in (None, now - timedelta(seconds=1), now + timedelta(seconds=1)):
            Sanction.objects.create(player=player, kind="mute", until=until)
    fetch = compiled(sanctions_of)
    fetch(["Someone", "else"], now - timedelta(days=1))

    def described(rows):
        return [(fields(row), fields(row.player), row.moderator) for row in rows]

    with django_assert_num_queries(1):
        fetched = described(fetch(names, now))
    assert fetched == described(sanctions_of(names, now))
    assert len(fetched) == (0 if names == ["Nobody"] else 2 * len(names))


def test_its_rows_can_be_saved_and_can_load_what_was_left_out():
    Player.objects.create(name="Ann", address="::1")
    [ann] = compiled(lambda name: Player.objects.filter(name=name).only("name"))("Ann")
    assert "address" in ann.get_deferred_fields()
    assert ann.address == "::1"
    ann.name = "Anna"
    ann.save()
    assert list(Player.objects.values_list("name", flat=True)) == ["Anna"]


def test_it_sends_the_sql_of_its_queryset_with_any_lock():
    def locked(names):
        return Player.objects.filter(name__in=names).select_for_update(skip_locked=True)

    with CaptureQueriesContext(connection) as queries:
        list(locked(["Ann", "Bo"]))
        compiled(locked)(["Ann", "Bo"])
    by_the_orm, by_us = (query["sql"] for query in queries)
    assert by_us == by_the_orm


@pytest.mark.parametrize(
    ("internal", "parameters"),
    [
        (SQLCompiler.as_sql, "self with_limits with_col_aliases"),
        (SQLCompiler.get_converters, "self expressions"),
        (SQLCompiler.apply_converters, "self rows converters"),
    ],
)
def test_the_internals_that_it_calls_take_what_they_took(internal, parameters):
    assert list(inspect.signature(internal).parameters) == parameters.split()


def test_django_still_builds_rows_in_the_way_that_it_follows():
    """If this fails, compare `_Statement` with the new `ModelIterable.__iter__`."""
    used = set(ModelIterable.__iter__.__code__.co_names)
    followed = {"get_compiler", "select", "klass_info", "annotation_col_map", "from_db"}
    assert followed | {"results_iter"} <= used
    assert "apply_converters" in SQLCompiler.results_iter.__code__.co_names


def test_its_rows_have_their_annotations():
    Sanction.objects.create(player=Player.objects.create(name="Ann"), kind="mute")
    fetch = compiled(lambda name: Player.objects.filter(name=name).annotate(n=Count("sanctions")))
    assert [player.n for player in fetch("Ann")] == [1]


def test_its_rows_are_as_the_models_own_init_makes_them():
    Player.objects.create(name="Ann")
    [ours] = compiled(lambda name: Player.objects.filter(name=name))("Ann")
    ours, theirs = vars(ours), vars(Player.objects.get())
    assert vars(ours.pop("_state")) == vars(theirs.pop("_state"))
    assert ours == theirs


def test_a_query_that_would_lose_its_values_is_refused():
    fetch = compiled(lambda secrets: Player.objects.filter(name=f"{secrets}!"))
    with pytest.raises(TypeError, match="taken for a value"):
        fetch("Ann")


def test_rows_are_written_as_the_orm_writes_them():
    new = [Player(name=name, muted_ids=[7], address="::1") for name in ("Ann", "Bo", "Cy")]
    write(new=new)
    ann, bo, cy = stored = list(Player.objects.order_by("name"))
    assert [fields(row) | {"id": None} for row in stored] == [fields(row) for row in new]

    ann.name, ann.muted_ids, bo.name, bo.muted_ids, cy.name = "Ann%s", [], "Bob", [8], "Unsaved"
    write(changed=[(ann, ["name", "muted_ids"]), (bo, ["name", "muted_ids"]), (cy, [])])
    assert list(Player.objects.order_by("pk").values_list("name", "muted_ids")) == [
        ("Ann%s", []),
        ("Bob", [8]),
        ("Cy", [7]),
    ]
