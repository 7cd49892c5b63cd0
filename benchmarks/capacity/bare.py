"""The baseline: a stock consumer on the Redis pub/sub layer, with no database and no game."""

import os
from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

settings.configure(
    CHANNEL_LAYERS={
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [os.environ["REDIS_URL"]]},
        }
    }
)
# One long string is the cheapest way for it to reach the size of a real state frame.
PADDING = "x" * int(os.environ["PADDING_BYTES"])


class Relay(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.room = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.room, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.room, self.channel_name)

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        await self.channel_layer.group_send(self.room, {"type": "relay", "padding": PADDING})

    async def relay(self, event: dict[str, str]) -> None:
        await self.send_json(event)


application = Relay.as_asgi()
