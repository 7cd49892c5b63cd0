"""What a table may vary. The defaults are the standard game."""

from dataclasses import dataclass

from game.rules.cards import DECK
from game.rules.errors import InvalidRules
from game.rules.phrases import Phrase, gettext_noop

MIN_PLAYERS = 2
MAX_PLAYERS = 7


@dataclass(frozen=True)
class Rules:
    start_cards: int = 2
    lose_at: int = 8
    # Last player standing: a player at the limit is out, and the others play on.
    elimination: bool = False

    def __post_init__(self) -> None:
        if self.start_cards < 1:
            raise _invalid(gettext_noop("Players must start with at least 1 card."))
        if self.lose_at <= self.start_cards:
            raise _invalid(gettext_noop("The card limit must be above the starting cards."))
        self.check_players(MIN_PLAYERS)

    @property
    def most_players(self) -> int:
        """The card that reaches the limit is never dealt, so a hand holds one fewer."""
        return min(MAX_PLAYERS, len(DECK) // (self.lose_at - 1))

    def check_players(self, players: int) -> None:
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise _invalid(
                gettext_noop("A game takes %(fewest)d to %(most)d players."),
                fewest=MIN_PLAYERS,
                most=MAX_PLAYERS,
            )
        if players > self.most_players:
            raise _invalid(
                gettext_noop(
                    "With a limit of %(limit)d, %(players)d players could need %(cards)d cards, "
                    "and the deck has 52."
                ),
                limit=self.lose_at,
                players=players,
                cards=players * (self.lose_at - 1),
            )


def _invalid(template: str, **values: object) -> InvalidRules:
    return InvalidRules("invalid_rules", Phrase(template, **values))


STANDARD_RULES = Rules()
