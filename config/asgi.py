"""The ASGI entry. `bspoker serve` runs it on daphne."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

# These import models, so Django has to be set up first.
from config.server.bodies import WholeBodies  # noqa: E402
from config.server.front_door import FrontDoor  # noqa: E402
from config.server.lanes import Lanes  # noqa: E402
from rooms.core.sockets import routing  # noqa: E402

routes = {
    "http": WholeBodies(Lanes(django_application)),
    "websocket": URLRouter(routing.socket_patterns),
}
application = FrontDoor(routing.with_worker(ProtocolTypeRouter(routes)))
