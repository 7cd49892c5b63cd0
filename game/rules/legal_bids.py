"""Finding a bid among those of a game, or the reason why it is not one of them."""

from collections.abc import Iterable

from game.rules.bids import FEWEST_OF_A_KIND, LOWEST_TOP_CARD, AnyKind, Bid, Kind, WildKind
from game.rules.cards import Rank, Suit
from game.rules.errors import Malformed
from game.rules.house_rules import STANDARD_RULES, Rules
from game.rules.phrases import Phrase, gettext_lazy


def make_bid(
    kind: AnyKind,
    ranks: Iterable[Rank],
    suit: Suit | None = None,
    count: int | None = None,
    rules: Rules = STANDARD_RULES,
) -> Bid:
    """The bid with these details, or `Malformed` where the rules have none."""
    ranks = tuple(sorted(ranks, reverse=True) if kind is Kind.TWO_PAIR else ranks)
    wanted = Bid(kind, ranks, suit, count)
    if bid := rules.variant.ladder.by_notation.get(str(wanted)):
        return bid
    raise Malformed("malformed_move", why_no_such_bid(wanted, rules))


def why_no_such_bid(bid: Bid, rules: Rules) -> Phrase:
    if bid.kind is WildKind.OF_A_KIND:
        return _why_not_of_a_kind(rules)
    if bid.kind is Kind.FLUSH:
        if rules.flush == "none":
            return gettext_lazy("This game has no flush bids, except straight flushes.")
        if rules.flush == "suit":
            return gettext_lazy("In this game a flush names only its suit, like flush in hearts.")
        if not bid.ranks:
            return gettext_lazy(
                "In this game a flush names its top card too, like king high flush in hearts."
            )
    if len(set(bid.ranks)) < len(bid.ranks):
        return gettext_lazy("That kind of bid needs two different ranks.")
    if bid.kind in LOWEST_TOP_CARD:
        lowest = LOWEST_TOP_CARD[bid.kind].symbol
        return gettext_lazy("The top card of that kind of bid is at least a %(rank)s.", rank=lowest)
    return gettext_lazy("This game has no such bid.")


def _why_not_of_a_kind(rules: Rules) -> Phrase:
    if not rules.wild_cards:
        return gettext_lazy("Without wild cards, there are at most four of a kind.")
    most = rules.bids[-1].count
    if most == FEWEST_OF_A_KIND:
        return gettext_lazy("With one wild card, the only count above four of a kind is 5.")
    return gettext_lazy(
        "In this game the counts above four of a kind run from 5 to %(most)d.", most=most
    )
