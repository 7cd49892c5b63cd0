"""All the frames that the server sends."""

from rooms.protocol.chat import Chat
from rooms.protocol.frames import Ack, Notice, Pong, Refused
from rooms.protocol.onlookers import HomeParts, Seekers
from rooms.protocol.programs import Invitations
from rooms.protocol.queue import QueueFrame
from rooms.protocol.state import State

Frame = (
    State | Chat | QueueFrame | HomeParts | Seekers | Ack | Refused | Notice | Pong | Invitations
)
