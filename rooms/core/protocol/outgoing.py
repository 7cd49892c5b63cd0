"""All the frames that the server sends."""

from rooms.chat.frames import Chat
from rooms.core.protocol.frames import Ack, Notice, Pong, Refused
from rooms.core.protocol.state import State
from rooms.meeting.presence.frames import HomeParts, Seekers
from rooms.meeting.queue.frames import QueueFrame
from rooms.programs.frames import Invitations

Frame = (
    State | Chat | QueueFrame | HomeParts | Seekers | Ack | Refused | Notice | Pong | Invitations
)
