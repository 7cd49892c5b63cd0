"""A compiled query must give what the ORM gives, on both databases."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.lib.compiled_queries import compiled, write
from accounts.models import Player, Sanction

pytestmark = pytest.mark.django_db


def sanctions_of(names, now):
    sanctions = Sanction.objects.in_force(now).filter(player__name__in=names, kind="mute")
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
