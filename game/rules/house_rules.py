"""What a table may vary. Each field of `Rules` declares one rule, and its default is standard."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

from game.rules.cards import DECK
from game.rules.declaration import Bounds, HouseRule, RuleValue, declare
from game.rules.errors import invalid_rules, quoted
from game.rules.phrases import Phrase, gettext_lazy, ngettext_lazy

MIN_PLAYERS = 2
MAX_PLAYERS = 7

_LIMIT_TOO_LOW = gettext_lazy("The card limit must be above the starting cards.")


@dataclass(frozen=True)
class Rules:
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
        bounds=Bounds(2, None, _LIMIT_TOO_LOW),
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

    def __post_init__(self) -> None:
        for rule in HOUSE_RULES:
            rule.check_value(getattr(self, rule.key))
        if self.lose_at <= self.start_cards:
            raise invalid_rules(_LIMIT_TOO_LOW)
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
    def most_players(self) -> int:
        """The card that reaches the limit is never dealt, so a hand holds one fewer."""
        return min(MAX_PLAYERS, len(DECK) // (self.lose_at - 1))

    def highest_limit(self, players: int = MIN_PLAYERS) -> int:
        """The highest `lose_at` for which the deck is enough."""
        return len(DECK) // players + 1

    def check_players(self, players: int) -> None:
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise invalid_rules(
                gettext_lazy(
                    "A game takes %(fewest)d to %(most)d players.",
                    fewest=MIN_PLAYERS,
                    most=MAX_PLAYERS,
                )
            )
        if players > self.most_players:
            raise invalid_rules(
                gettext_lazy(
                    "With a limit of %(limit)d, %(players)d players could need %(cards)d cards, "
                    "and the deck has %(deck)d. Their limit can be at most %(highest)d.",
                    limit=self.lose_at,
                    players=players,
                    cards=players * (self.lose_at - 1),
                    deck=len(DECK),
                    highest=self.highest_limit(players),
                )
            )


HOUSE_RULES = tuple(
    HouseRule(field.name, field.type, getattr(Rules, field.name), **field.metadata)
    for field in fields(Rules)
)
_BY_KEY = {rule.key: rule for rule in HOUSE_RULES}

STANDARD_RULES = Rules()
