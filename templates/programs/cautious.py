from game.rules import Rules, chance, parse_bid, parse_cards


def play(view, rng):
    rules = Rules(**view.get("rules", {}))
    known = parse_cards(view["hand"] + view.get("common", []), rules)
    unseen = sum(view["card_counts"]) - len(view["hand"])
    last = parse_bid(view["bids"][-1]["bid"], rules) if view["bids"] else None
    odds = {bid: chance(bid, known, unseen, rules) for bid in rules.raises_over(last)}
    if last and max(odds.values(), default=0) < 0.1:
        return "bs"
    return str(max(odds, key=odds.get))
