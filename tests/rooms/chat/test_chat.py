import pytest

from accounts.lib.refusals import Refusal
from accounts.players.players import rename
from rooms.chat import lines
from rooms.chat.models import ChatLine, Report
from tests.support.client import start_pair


def heard(socket):
    return [line["text"] for line in socket.next("chat")["lines"]]


def test_chat_reaches_everyone_as_typed_and_is_restored_on_reconnect(server):
    ann, bo = start_pair(server)
    for text in ("<b>hi</b> 👋", "می\u200cخواهم"):
        ann.do("chat", text=text)
        assert heard(bo) == [text]
    assert heard(bo.program.connect(bo.state["code"])) == ["<b>hi</b> 👋", "می\u200cخواهم"]


def test_a_muted_player_is_not_heard_until_unmuted(server):
    ann, bo = start_pair(server)
    bo.do("mute", player=ann.program.id)
    ann.do("chat", text="unheard")
    bo.do("chat", text="my own")
    assert heard(bo) == ["my own"]
    assert heard(bo.program.connect(bo.state["code"])) == ["my own"]
    bo.do("mute", player=ann.program.id, muted=False)
    ann.do("chat", text="heard")
    assert heard(bo) == ["heard"]


@pytest.mark.parametrize("text", ["", "  ", "x" * 301, "\u202egnirts", "\u200b", "you f\u200duck"])
def test_a_bad_line_is_refused(site, text):
    [ann] = site.open_room("Ann")
    assert ann.refusal("chat", text=text) == "invalid_text"


def test_a_line_may_have_300_characters_and_pasted_line_breaks_become_spaces(site):
    [ann] = site.open_room("Ann")
    ann.do("chat", text="👍🏽" * 300)
    ann.do("chat", text="one\r\ntwo")
    assert [line.text for line in lines.recent_lines(ann.room_id)] == ["👍🏽" * 300, "one two"]


@pytest.mark.parametrize(
    "text",
    [
        "שלום!\u200f",
        "\u200eHello",
        "\u061cمرحبا",
        "สวัสดี\u200bครับ",
        "Donau\u00addampfer",
        "one\u2060word",
        "سلام \u200cدوست",
        "الحمد لله \u06dd١",
        "x\u200b" * 300,
    ],
)
def test_a_line_keeps_its_direction_marks_and_word_breaks(site, text):
    [ann] = site.open_room("Ann")
    ann.do("chat", text=text)
    assert ChatLine.objects.get().text == text


def test_what_an_app_wraps_around_copied_text_is_dropped(site):
    [ann] = site.open_room("Ann")
    ann.do("chat", text="\ufeffAsk \u2068Bo\u2069 on \u202a+44 123\u202c")
    assert ChatLine.objects.get().text == "Ask Bo on +44 123"


def test_a_blocked_word_is_named_and_an_invisible_mark_does_not_hide_it(site):
    [ann] = site.open_room("Ann")
    with pytest.raises(Refusal, match="“fuck” is not allowed"):
        ann.do("chat", text="oh F\u200bu\u200fck")


def test_lines_take_their_authors_new_name_even_after_the_author_has_gone(site):
    ann, troll = site.open_room("Ann", "Rude Name")
    troll.do("chat", text="Hello")
    troll.do("leave")
    before = ann.state
    rename(player=troll.player, name="Calm Otter")
    assert [line.name for line in lines.recent_lines(ann.room_id)] == ["Calm Otter"]
    assert ann.state["chat_revision"] > before["chat_revision"]
    assert ann.state["version"] > before["version"]


def test_the_history_has_what_was_said_during_a_mute_and_asking_is_limited(server):
    ann, bo = start_pair(server)
    bo.do("mute", player=ann.program.id)
    ann.do("chat", text="unheard")
    bo.until(lambda state: state["you"]["muted"])
    bo.send("chat_history")
    assert bo.next("chat") == {"type": "chat", "lines": [], "whole": True}
    bo.do("mute", player=ann.program.id, muted=False)
    bo.until(lambda state: not state["you"]["muted"])
    bo.send("chat_history")
    assert heard(bo) == ["unheard"]
    assert "rate_limited" in [bo.ask("chat_history").get("code") for _ in range(20)]


def test_a_report_keeps_the_chat_and_the_game_even_after_the_accused_has_gone(site):
    ann, _bo = site.open_room("Ann", "Bo", start=True)
    heckler = ann.friend("Cy").watch()
    heckler.do("chat", text="Something nasty")
    heckler.do("leave")
    ann.do("report", player=heckler.player.pk, reason="Rude")
    report = Report.objects.get()
    assert report.accused_name == "Cy"
    assert report.reason == "Rude"
    assert report.game_id == ann.state["game"]
    assert [line["text"] for line in report.chat] == ["Something nasty"]


def test_only_someone_from_this_room_can_be_reported(site):
    [ann], [stranger] = site.open_room("Ann"), site.open_room("Di")
    assert ann.refusal("report", player=stranger.player.pk) == "no_such_member"
    assert ann.refusal("report", player=ann.player.pk) == "no_such_member"
