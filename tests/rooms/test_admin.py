import html
import re

from rooms.core.models import Room
from tests.support.moderation import list_of
from tests.support.people import new_guest


def test_every_filter_of_the_list_of_rooms_works(site, admin_client):
    client, _ann = new_guest("Ann")
    for name, is_listed in (("Open", True), ("Hidden", False)):
        body = {"name": name, "listed": is_listed, "standing": is_listed}
        client.post("/api/rooms", body, content_type="application/json")
    links = re.findall(r'<a href="(\?[^"]*)"', admin_client.get(list_of(Room)).text)
    pages = {link: admin_client.get(list_of(Room) + link) for link in map(html.unescape, links)}
    assert [link for link, page in pages.items() if page.status_code != 200] == []
    for link, name in [
        ("?listed=yes", "Open"),
        ("?listed=no", "Hidden"),
        ("?kind=standing", "Open"),
    ]:
        assert [room.name for room in pages[link].context["cl"].result_list] == [name]
