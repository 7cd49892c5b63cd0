import pickle

import pytest

from game.rules import HOUSE_RULES, STANDARD_RULES, InvalidRules, Rules
from game.stored_state import dump_rules, load_rules
from game.wording import difference_line, summary_sentences


def test_the_declared_defaults_are_the_standard_game():
    assert {rule.key: rule.default for rule in HOUSE_RULES} == STANDARD_RULES.as_dict()
    assert STANDARD_RULES.non_default() == {}
    assert Rules(2, 8, False) == STANDARD_RULES


def test_a_change_keeps_the_other_rules():
    changed = Rules(start_cards=1).changed({"elimination": True})
    assert changed.non_default() == {"start_cards": 1, "elimination": True}
    assert pickle.loads(pickle.dumps(changed)) == load_rules(dump_rules(changed)) == changed


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"wild_threes": True}, "'wild_threes' is not a house rule"),
        ({"start_cards": True}, "start_cards must be a whole number"),
        ({"lose_at": 6.5}, "lose_at must be a whole number"),
        ({"lose_at": "6"}, "lose_at must be a whole number"),
        ({"lose_at": None}, "lose_at must be a whole number"),
        ({"elimination": 1}, "elimination must be true or false"),
        ({"start_cards": 0}, "at least 1 card"),
        ({"lose_at": 1}, "above the starting cards"),
        ({"lose_at": 28}, "can be at most 27"),
        ({"lose_at": 60}, "can be at most 27"),
    ],
)
def test_a_bad_change_is_refused_with_its_reason(changes, reason):
    with pytest.raises(InvalidRules, match=reason):
        STANDARD_RULES.changed(changes)


def test_the_standard_game_is_stored_with_the_first_releases_keys_alone():
    assert dump_rules(STANDARD_RULES) == {"start_cards": 2, "lose_at": 8, "elimination": False}


def test_the_standard_game_has_a_summary_and_no_difference():
    assert summary_sentences(STANDARD_RULES) == [
        "Everyone starts with 2 cards.",
        "The first to reach 8 cards loses, and the game ends.",
    ]
    assert difference_line(STANDARD_RULES) == ""


def test_house_rules_are_put_in_words():
    short = Rules(1, 6, True)
    assert summary_sentences(short) == [
        "Everyone starts with 1 card.",
        "Last player standing: at 6 cards you are out.",
    ]
    assert difference_line(short) == "Start with 1 card · Lose at 6 cards · Last player standing"


def test_a_translation_chooses_its_own_plural():
    def polish(singular, plural, count):
        return "%(count)d karty" if 2 <= count <= 4 else "%(count)d kart"

    phrases = Rules(3, 5).differences()
    assert [phrase.render(str, polish) for phrase in phrases] == ["3 karty", "5 kart"]
