import pytest

from accounts.lib.refusals import Refusal
from tests.support.sitting import play_out


def names(visitor):
    return [seat["name"] for seat in visitor.state["seats"]]


def host_name(visitor):
    return names(visitor)[visitor.state["host"]]


def refusal_to_join(visitor):
    with pytest.raises(Refusal) as refused:
        visitor.join()
    return refused.value.code


def test_joining_again_gives_the_same_seat(site):
    _ann, bo = site.open_room("Ann", "Bo")
    assert bo.join().state["you"]["seat"] == 1
    assert names(bo) == ["Ann", "Bo"]


def test_a_table_takes_seven(site):
    [ann] = site.open_room("Ann", bots=["easy"] * 6)
    assert len(set(names(ann))) == 7
    assert ann.refusal("add_bot", level="easy") == "room_full"
    assert refusal_to_join(ann.friend("Bo")) == "room_full"


def test_a_started_game_takes_no_more_players(site):
    ann, _bo = site.open_room("Ann", "Bo", start=True)
    assert refusal_to_join(ann.friend("Cy")) == "room_started"


def test_a_game_needs_two(site):
    [ann] = site.open_room("Ann")
    assert ann.refusal("start") == "too_few_players"


def test_only_the_host_sets_the_table(site):
    ann, bo = site.open_room("Ann", "Bo")
    assert bo.refusal("start") == "not_host"
    assert bo.refusal("add_bot", level="easy") == "not_host"
    assert bo.refusal("remove", member=ann.id) == "not_host"
    assert bo.refusal("rules", rules={"lose_at": 5}) == "not_host"


def test_the_host_adds_and_removes_bots_and_seats_close_up(site):
    [ann] = site.open_room("Ann")
    ann.do("add_bot", level="hard")
    bo = ann.friend("Bo").join()
    bot = ann.state["seats"][1]
    assert bot["kind"] == "bot"
    assert bot["level"] == "hard"
    ann.do("remove", member=bot["id"])
    assert names(ann) == ["Ann", "Bo"]
    assert bo.state["you"]["seat"] == 1
    assert ann.refusal("add_bot", level="psychic") == "unknown_level"


@pytest.mark.parametrize("start", [False, True])
def test_a_removed_player_cannot_come_back(site, start):
    ann, bo = site.open_room("Ann", "Bo", start=start)
    ann.do("remove", member=bo.id)
    assert bo.state["you"] is None
    assert refusal_to_join(bo) == "removed"
    with pytest.raises(Refusal, match="removed"):
        bo.watch()


def test_another_person_is_host_at_once_when_the_host_leaves(site):
    ann, bo = site.open_room("Ann", "Bo", bots=["easy"])
    ann.do("leave")
    assert host_name(bo) == "Bo"
    ann.join()
    assert host_name(bo) == "Ann"


def test_a_quiet_host_is_replaced_after_two_minutes_and_restored_on_return(site):
    ann, bo = site.open_room("Ann", "Bo")
    ann.disconnect()
    site.wait(119)
    assert host_name(bo) == "Ann"
    site.wait(2)
    assert host_name(bo) == "Bo"
    ann.connect()
    assert host_name(bo) == "Ann"


def test_the_clock_is_off_against_bots_alone_unless_chosen(site):
    [ann] = site.open_room("Ann", bots=["easy"])
    assert ann.state["rules"]["turn_seconds"] is None
    bo = ann.friend("Bo").join()
    assert ann.state["rules"]["turn_seconds"] == 60
    ann.do("rules", rules={"turn_seconds": 20})
    bo.do("leave")
    assert ann.state["rules"]["turn_seconds"] == 20


@pytest.mark.parametrize(
    "rules",
    [
        {"lose_at": 19},
        {"start_cards": 8},
        {"start_cards": -1},
        {"turn_seconds": 0},
        {"lose_at": 10**30},
    ],
)
def test_impossible_house_rules_are_refused(site, rules):
    ann, *_ = site.open_room("Ann", "Bo", "Cy")
    assert ann.refusal("rules", rules=rules) == "invalid_rules"


def test_a_high_card_limit_leaves_fewer_seats(site):
    ann, _bo = site.open_room("Ann", "Bo", lose_at=20)
    assert ann.state["max_seats"] == 2
    assert refusal_to_join(ann.friend("Cy")) == "room_full"


def test_a_rematch_waits_for_everyone_present_and_keeps_the_table_and_its_score(site):
    ann, bo, cy = table = site.open_room("Ann", "Bo", "Cy", start=True, lose_at=3)
    play_out(table, loser=bo)
    finished = ann.state
    assert finished["loser"] == 1
    assert [seat["place"] for seat in finished["seats"]] == [1, 3, 1]
    ann.do("rematch")
    bo.do("rematch")
    site.wait(30)
    assert ann.state["phase"] == "finished"
    cy.do("leave")
    site.wait(0)
    again = ann.state
    assert again["phase"] == "bidding"
    assert again["round"] == 1
    assert names(ann) == ["Ann", "Bo"]
    assert again["game"] != finished["game"]
    assert again["turn"] == finished["turn"]
    assert [(seat["wins"], seat["losses"]) for seat in again["seats"]] == [(1, 0), (0, 1)]


def test_a_rematch_with_nobody_left_to_play_returns_to_the_lobby(site):
    ann, bo = table = site.open_room("Ann", "Bo", start=True, lose_at=3)
    play_out(table, loser=bo)
    bo.do("leave")
    ann.do("rematch")
    site.wait(0)
    assert ann.state["phase"] == "lobby"
    assert names(ann) == ["Ann"]


def test_someone_may_sit_down_between_games_without_disturbing_the_result(site):
    ann, bo = table = site.open_room("Ann", "Bo", start=True, lose_at=3)
    play_out(table, loser=bo)
    cy = ann.friend("Cy").join()
    assert cy.state["loser"] == 1
    assert cy.seat["place"] is None
    assert cy.state["you"]["hand"] == []
    ann.do("start")
    assert len(cy.state["you"]["hand"]) == 2


def test_look_alike_names_are_told_apart_and_a_bot_keeps_its_own(site):
    ann, *_ = site.open_room("Sam", "sam", "Ѕаm", bots=["easy"])
    bot = ann.state["seats"][1]["name"]
    ann.friend(bot).join()
    labels = [seat["label"] for seat in ann.state["seats"]]
    assert labels == ["Sam", bot, "sam (2)", "Ѕаm (3)", f"{bot} (2)"]


def test_a_stand_in_host_cannot_remove_the_creator(site):
    ann, bo = site.open_room("Ann", "Bo")
    ann.disconnect()
    site.wait(121)
    assert bo.refusal("remove", member=ann.id) == "not_host"


def test_leaving_a_full_table_after_the_game_frees_a_seat(site):
    ann, bo = table = site.open_room("Ann", "Bo", start=True, start_cards=19, lose_at=20)
    bo.do("leave")
    ann.do("leave")
    site.wait(600)
    ann.do("back")
    cy = ann.friend("Cy").join()
    table[1].connect()
    ann.do("start")
    assert names(ann) == ["Ann", "Bo"]
    assert cy.state["watchers"][0]["name"] == "Cy"
