"""Every house rule: its key, default, values and words. The defaults are the standard game."""

from dataclasses import dataclass, fields

from game.rules.cards import JOKERS
from game.rules.declaration import Bounds, HouseRule, declare
from game.rules.phrases import gettext_lazy, ngettext_lazy
from game.rules.variants import FlushRule

MIN_PLAYERS = 2
# In the standard game. The rule `seats` goes up to MAX_SEATS.
MAX_PLAYERS = 7
MAX_SEATS = 10

LIMIT_TOO_LOW = gettext_lazy("The card limit must be above the starting cards.")


@dataclass(frozen=True)
class DeclaredRules:
    """The fields of `Rules`. A new one goes last, since they are also taken by position."""

    start_cards: int = declare(
        2,
        bounds=Bounds(1, None, gettext_lazy("Players must start with at least 1 card.")),
        label=gettext_lazy("Starting cards"),
        help=gettext_lazy("How many cards everyone holds in the first round."),
        difference=lambda rules: ngettext_lazy(
            "Start with %(count)d card", "Start with %(count)d cards", rules.start_cards
        ),
        summary=lambda rules: ngettext_lazy(
            "Everyone starts with %(count)d card.",
            "Everyone starts with %(count)d cards.",
            rules.start_cards,
        ),
        is_always_stated=True,
    )
    lose_at: int = declare(
        8,
        bounds=Bounds(2, None, LIMIT_TOO_LOW),
        label=gettext_lazy("Card limit"),
        help=gettext_lazy("Whoever reaches this many cards has lost."),
        difference=lambda rules: ngettext_lazy(
            "Lose at %(count)d card", "Lose at %(count)d cards", rules.lose_at
        ),
        summary=lambda rules: None,  # The sentence of `elimination` gives the limit.
    )
    elimination: bool = declare(
        False,
        label=gettext_lazy("Last player standing"),
        help=gettext_lazy("A player at the limit is out, and the others play on."),
        difference=lambda rules: gettext_lazy("Last player standing"),
        summary=lambda rules: (
            ngettext_lazy(
                "Last player standing: at %(count)d card you are out.",
                "Last player standing: at %(count)d cards you are out.",
                rules.lose_at,
            )
            if rules.elimination
            else ngettext_lazy(
                "The first to reach %(count)d card loses, and the game ends.",
                "The first to reach %(count)d cards loses, and the game ends.",
                rules.lose_at,
            )
        ),
        is_always_stated=True,
    )
    wild_twos: bool = declare(
        False,
        label=gettext_lazy("Wild twos"),
        help=gettext_lazy("Each Two stands for any one card that a bid needs."),
        difference=lambda rules: gettext_lazy("Twos are wild"),
        summary=lambda rules: gettext_lazy("Every Two is wild."),
    )
    jokers: int = declare(
        0,
        bounds=Bounds(0, len(JOKERS), gettext_lazy("The deck takes 0 to 4 jokers.")),
        label=gettext_lazy("Jokers"),
        help=gettext_lazy("Wild cards that are added to the deck."),
        difference=lambda rules: ngettext_lazy("%(count)d joker", "%(count)d jokers", rules.jokers),
        summary=lambda rules: ngettext_lazy(
            "The deck has %(count)d joker, which is wild.",
            "The deck has %(count)d jokers, which are wild.",
            rules.jokers,
        ),
    )
    flush: FlushRule = declare(  # noqa: RUF009
        "high",
        choices={
            "high": gettext_lazy("Ace-high is highest"),
            "low": gettext_lazy("Six-high is highest"),
            "suit": gettext_lazy("Any five of a suit"),
            "none": gettext_lazy("No flush bids"),
        },
        label=gettext_lazy("Flushes"),
        help=gettext_lazy("How a flush is bid. Straight flushes stay as they are."),
        difference=lambda rules: {
            "low": gettext_lazy("Lower flushes win"),
            "suit": gettext_lazy("Flushes by suit alone"),
            "none": gettext_lazy("No flushes"),
        }[rules.flush],
        summary=lambda rules: {
            "low": gettext_lazy("A lower flush beats a higher one, so Six-high is the best."),
            "suit": gettext_lazy("A flush is any five cards of a suit, and none beats another."),
            "none": gettext_lazy("There are no flush bids, except straight flushes."),
        }[rules.flush],
    )
    common_cards: int = declare(
        0,
        bounds=Bounds(0, 5, gettext_lazy("A round takes 0 to 5 common cards.")),
        label=gettext_lazy("Common cards"),
        help=gettext_lazy("Dealt face up each round. They count towards every bid."),
        difference=lambda rules: ngettext_lazy(
            "%(count)d common card", "%(count)d common cards", rules.common_cards
        ),
        summary=lambda rules: ngettext_lazy(
            "Each round, %(count)d common card is dealt face up and counts towards every bid.",
            "Each round, %(count)d common cards are dealt face up and count towards every bid.",
            rules.common_cards,
        ),
    )
    open_calls: bool = declare(
        False,
        label=gettext_lazy("Open calls"),
        help=gettext_lazy("Anyone may call BS out of turn. Raises stay in turn."),
        difference=lambda rules: gettext_lazy("Anyone may call"),
        summary=lambda rules: gettext_lazy("Anyone but the bidder may call BS, even out of turn."),
    )
    seats: int = declare(
        MAX_PLAYERS,
        bounds=Bounds(MIN_PLAYERS, MAX_SEATS, gettext_lazy("A table has 2 to 10 seats.")),
        label=gettext_lazy("Seats"),
        help=gettext_lazy("The most players at the table. A high card limit leaves fewer."),
        difference=lambda rules: ngettext_lazy(
            "%(count)d seat", "%(count)d seats", rules.most_players
        ),
        summary=lambda rules: ngettext_lazy(
            "The table has %(count)d seat.", "The table has %(count)d seats.", rules.most_players
        ),
    )


HOUSE_RULES = tuple(
    HouseRule(field.name, field.type, getattr(DeclaredRules, field.name), **field.metadata)
    for field in fields(DeclaredRules)
)
