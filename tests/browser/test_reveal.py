from playwright.sync_api import expect


def test_a_bluff_shows_its_missing_cards_survives_a_reload_and_can_be_reopened(duel):
    ann, program = duel("straight:9", start_cards=1)
    ann.call()
    reveal = ann.until(lambda state: state["phase"] == "reveal")["reveal"]
    ann.page.reload()

    short = len(reveal["missing"])
    sentence = f"The bid is {short} cards short, so Script takes a card for making it."
    expect(ann.find("#reveal .verdict-sentence")).to_have_text(sentence)
    assert ann.cards_in("#reveal .hands") == [card for hand in reveal["hands"] for card in hand]
    assert set(ann.cards_in("#reveal .hands", "[data-used]")) == set(reveal["used"])
    outlines = [f"{card['rank']}?" for card in reveal["missing"]]
    assert ann.cards_in("#reveal .verdict", "[data-missing]") == outlines
    expect(ann.find("#reveal .meter")).to_have_text(["2 of 8 cards", "1 of 8 cards"])
    expect(ann.find("#reveal .hand-role")).to_have_text(["Bid · Program", "Called"])

    ann.page.keyboard.press("Enter")
    expect(ann.button("Waiting for the others")).to_be_disabled()
    program.do("ready")
    expect(ann.find("#bar-title")).to_have_text("3 cards in play")

    ann.press("Last round")
    expect(ann.find("#last-round .verdict-sentence")).to_have_text(sentence)
    expect(ann.find("#last-round-bids li").last).to_contain_text("Nine-high straight")


def test_a_true_bid_brings_its_cards_forward_and_the_caller_takes_a_card(duel):
    ann, program = duel("high:3", start_cards=7)
    ann.bid("high:4")
    ranks = [card[0] for card in program.state["you"]["hand"] + ann.hand]
    pair = next(rank for rank in ranks if ranks.count(rank) > 1)  # 14 cards always hold one.
    program.move(f"pair:{pair}")

    ann.call()

    expect(ann.find("#reveal .stamp")).to_have_text("True")
    expect(ann.find("#reveal .verdict-sentence")).to_have_text(
        "The cards are there, so you take a card for calling BS."
    )
    assert [card[0] for card in ann.cards_in("#reveal .hands", "[data-used]")] == [pair, pair]
    assert ann.cards_in("#reveal .verdict", "[data-missing]") == []
