"""The rules of one game, as one value from which its deck, bids and table size follow."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.rules.bids import AnyKind, Bid
from game.rules.cards import Card, Hand
from game.rules.declaration import RuleValue
from game.rules.declared_rules import HOUSE_RULES, LIMIT_TOO_LOW, MIN_PLAYERS, DeclaredRules
from game.rules.errors import invalid_rules, quoted
from game.rules.phrases import Phrase, gettext_lazy, gettext_noop
from game.rules.variants import Variant, variant_of

_BY_KEY = {rule.key: rule for rule in HOUSE_RULES}

_OUT_OF_RANGE = gettext_noop("A game takes %(fewest)d to %(most)d players under these rules.")
_NOT_TWO = gettext_noop("A game takes exactly 2 players under these rules.")
_DECK_TOO_SMALL = gettext_noop(
    "With a limit of %(limit)d, %(players)d players could need %(cards)d cards, "
    "and the deck has %(deck)d. Their limit can be at most %(highest)d."
)
_DECK_TOO_SMALL_WITH_COMMON = gettext_noop(
    "With a limit of %(limit)d, %(players)d players could need %(cards)d cards, counting the "
    "common ones, and the deck has %(deck)d. Their limit can be at most %(highest)d."
)


@dataclass(frozen=True)
class Rules(DeclaredRules):
    def __post_init__(self) -> None:
        for rule in HOUSE_RULES:
            rule.check_value(getattr(self, rule.key))
        if self.lose_at <= self.start_cards:
            raise invalid_rules(LIMIT_TOO_LOW)
        self.check_players(MIN_PLAYERS)

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        """These rules with someone's changes, or `InvalidRules` with the reason."""
        for key, value in changes.items():
            if key not in _BY_KEY:
                raise invalid_rules(
                    gettext_lazy(
                        "%(key)s is not a house rule. The rules are %(keys)s.",
                        key=quoted(key),
                        keys=", ".join(_BY_KEY),
                    )
                )
            _BY_KEY[key].check_type(value)
        return replace(self, **changes)  # type: ignore[arg-type]

    def as_dict(self) -> dict[str, RuleValue]:
        return {key: getattr(self, key) for key in _BY_KEY}

    def non_default(self) -> dict[str, RuleValue]:
        """The values in which these rules differ from the standard game."""
        return {
            rule.key: value
            for rule in HOUSE_RULES
            if (value := getattr(self, rule.key)) != rule.default
        }

    def summary(self) -> list[Phrase]:
        """Whole sentences that tell a player what game this is."""
        changed = self.non_default()
        stated = (rule for rule in HOUSE_RULES if rule.is_always_stated or rule.key in changed)
        return [sentence for rule in stated if (sentence := rule.summary(self))]

    def differences(self) -> list[Phrase]:
        """A short phrase for each rule that is not standard."""
        return [_BY_KEY[key].difference(self) for key in self.non_default()]

    @property
    def variant(self) -> Variant:
        return variant_of(self.wild_twos, self.jokers, self.flush)

    @property
    def deck(self) -> Hand:
        return self.variant.deck

    @property
    def wild_cards(self) -> frozenset[Card]:
        return self.variant.wild_cards

    @property
    def bids(self) -> tuple[Bid, ...]:
        """Every bid of this game, lowest first."""
        return self.variant.ladder.bids

    @property
    def kinds(self) -> tuple[AnyKind, ...]:
        return tuple(dict.fromkeys(bid.kind for bid in self.bids))

    def level(self, bid: Bid) -> int:
        """The bid's height in this game, from 0. Bids that differ only by suit share one."""
        return self.variant.ladder.level(bid)

    def beats(self, bid: Bid, other: Bid) -> bool:
        ladder = self.variant.ladder
        return ladder.level(bid) > ladder.level(other)

    def raises_over(self, last: Bid | None) -> tuple[Bid, ...]:
        """The bids that may follow `last`, lowest first. `None` is an unopened round."""
        return self.variant.ladder.raises_over(last)

    @property
    def most_players(self) -> int:
        """The card that reaches the limit is never dealt, so a hand holds one fewer."""
        return min(self.seats, (len(self.deck) - self.common_cards) // (self.lose_at - 1))

    def highest_limit(self, players: int = MIN_PLAYERS) -> int:
        """The highest `lose_at` for which the deck is enough."""
        return (len(self.deck) - self.common_cards) // players + 1

    def check_players(self, players: int) -> None:
        if not MIN_PLAYERS <= players <= self.seats:
            template = _OUT_OF_RANGE if self.seats > MIN_PLAYERS else _NOT_TWO
            raise invalid_rules(Phrase(template, fewest=MIN_PLAYERS, most=self.seats))
        if players > self.most_players:
            raise invalid_rules(
                Phrase(
                    _DECK_TOO_SMALL_WITH_COMMON if self.common_cards else _DECK_TOO_SMALL,
                    limit=self.lose_at,
                    players=players,
                    cards=players * (self.lose_at - 1) + self.common_cards,
                    deck=len(self.deck),
                    highest=self.highest_limit(players),
                )
            )


STANDARD_RULES = Rules()
