"""Who is in the quick-match queue, and who of them would share a table."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from accounts.models import Player
from rooms.meeting.models import IN_QUEUE, Ticket, TicketState

TABLE_SIZE = 4
READY = (TicketState.QUEUED, TicketState.ACCEPTED)


@dataclass(frozen=True)
class Entries:
    # One ticket for each player, earliest first.
    tickets: list[Ticket]

    @classmethod
    def of(cls, tickets: Iterable[Ticket]) -> "Entries":
        """For a player with several tabs, one on the queue's own page counts before the others."""
        by_player: dict[Player, Ticket] = {}
        for ticket in tickets:
            if ticket.state in IN_QUEUE:
                first = by_player.setdefault(ticket.player, ticket)
                if first.is_at_bots and not ticket.is_at_bots:
                    by_player[ticket.player] = ticket
        return cls(list(by_player.values()))

    @property
    def people(self) -> list[Ticket]:
        return [ticket for ticket in self.tickets if not ticket.player.is_program]

    @property
    def offer_deadlines(self) -> list[datetime]:
        return [ticket.offer_ends_at for ticket in self.tickets if ticket.offer_ends_at]

    @property
    def groups(self) -> list[list[Ticket]]:
        """Those who may be seated now. Programs are a group apart if any person wants that."""
        ready = [ticket for ticket in self.tickets if ticket.state in READY]
        if sum(not ticket.player.is_program for ticket in ready) < 2:
            # Whoever accepted left their bots for a person, not for a program.
            ready = [ticket for ticket in ready if not ticket.is_at_bots]
        if not any(ticket.people_only for ticket in ready):
            return [ready]
        programs = [ticket for ticket in ready if ticket.player.is_program]
        return [[ticket for ticket in ready if ticket not in programs], programs]
