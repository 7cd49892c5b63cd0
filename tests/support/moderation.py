"""A moderator at the admin's pages, and someone for them to deal with."""

from django.contrib.auth.models import Group, User
from django.test import Client
from django.urls import reverse

from rooms.chat.models import Report
from tests.support.people import PASSWORD, new_guest


def new_moderator(username="mod"):
    user = User.objects.create_user(username, password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    client = Client()
    client.force_login(user)
    return client


def told(response):
    """The messages on the page after an action, each with its level."""
    return [(message.level_tag, str(message)) for message in response.context["messages"]]


def levels(response):
    return [level for level, _message in told(response)]


def list_of(model):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


def act(client, action, row, **fields):
    data = {"action": action, "index": 0, "_selected_action": row.pk, **fields}
    return client.post(list_of(type(row)), data, follow=True)


def reported(site, name="Troll"):
    client, player = new_guest(name, address="10.0.0.9")
    ann, troll = site.open_room("Ann", player, start=True)
    troll.do("chat", text="<script>nasty</script>")
    ann.do("report", player=player.pk, reason="Rude")
    return client, troll, Report.objects.latest("pk")
