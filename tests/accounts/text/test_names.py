import pytest
from django.conf import settings
from django.utils import translation

from accounts.lib.refusals import Refusal
from accounts.models import BlockedWord
from accounts.text.look_alikes import distinct_labels
from accounts.text.names import clean_name, friendly_name
from accounts.text.random_names import BY_LANGUAGE

pytestmark = pytest.mark.django_db

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "Zoë",
        "Zoe\u0308",
        "O'Neil",
        "O’Neil",
        "李明",
        "محمد",
        "علی\u200cرضا",
        "श्रीनिवास",
        "Nguyễn Thị Ánh",
        "<b>x</b>",
        "❤\ufe0f",
        "1\ufe0f\u20e3",
        SCOTLAND,
        FAMILY * 24,
        "x" * 24,
        "Abbot",
        "Badminton",
    ],
)
def test_a_name_is_kept_as_typed(name):
    assert clean_name(f" {name} ") == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("", "Type something"),
        (" \u3000", "Type something"),
        ("x" * 25, "24 characters"),
        ("\u200d", "Invisible"),
        ("\u3164", "Invisible"),
        ("\u2800", "Invisible"),
        ("A\u200bnn", "Invisible"),
        ("Ann\U000e0041", "Invisible"),
        ("A\nB", "control"),
        ("A\x00", "control"),
        ("A\u2028B", "control"),
        ("\u202eAnn", "direction"),
        ("A\u2066B", "direction"),
        ("A" + "\u0301" * 20, "accents"),
        ("Moderator", "moderator"),
        ("site \u0430dm1n", "moderator"),
        ("Ann [BOT]", "bot"),
    ],
)
def test_a_bad_name_is_refused_with_the_reason(name, reason):
    with pytest.raises(Refusal, match=reason):
        clean_name(name)


def test_staff_may_call_themselves_moderators():
    assert clean_name("Moderator Ann", is_staff=True) == "Moderator Ann"


@pytest.mark.parametrize("name", ["Scunthorpe", "Cassandra", "Assunta", "Class act", "Room 455"])
def test_a_name_that_merely_contains_a_blocked_word_is_welcome(name):
    BlockedWord.objects.create(word="ass")
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name",
    ["ASS", "big_ass", "a$$", "4ss", "ass99", "\u0430ss", "a\u200dss", "Go Away!", "你笨蛋啊"],
)
def test_a_blocked_word_is_seen_through_its_disguises(name):
    BlockedWord.objects.bulk_create(BlockedWord(word=word) for word in ("ass", "go away", "笨蛋"))
    with pytest.raises(Refusal, match="not allowed here"):
        clean_name(name)


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_each_language_has_its_own_friendly_names_and_all_pass_the_checks(language):
    assert BlockedWord.objects.exists()
    names = BY_LANGUAGE[language].names()
    with translation.override(language):
        assert friendly_name() in names
    assert [clean_name(name) for name in names] == names


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Bill", "bill"),
        ("Bill", "BiII"),
        ("Bill", "\u0412\u0456ll"),
        ("Bill", "Bi\u200dll"),
        ("Bob", "Ｂ0b"),
        ("Zoë", "Zoe\u0308"),
        ("Tom", "Torn"),
        ("O'Neil", "O’Neil"),
        ("Ann Lee", "Ann\u00a0 Lee"),
        ("ИВАН", "иван"),
    ],
)
def test_look_alikes_are_numbered(one, other):
    assert distinct_labels([one, other]) == [one, f"{other} (2)"]


def test_labels_stay_distinct_even_against_a_name_that_looks_like_one():
    assert distinct_labels(["Sam", "sam", "Sam (2)", "Zoë", "Zoe"]) == [
        "Sam", "sam (3)", "Sam (2)", "Zoë", "Zoe"
    ]  # fmt: skip


@pytest.mark.parametrize("typed", ["\u200fمحمد\u200f", "\u2068محمد\u2069", "\ufeffمحمد \u200e"])
def test_marks_that_a_keyboard_or_a_paste_puts_around_a_name_are_trimmed(typed):
    assert clean_name(typed) == "محمد"


def test_a_thai_name_may_have_a_break_between_its_words():
    assert clean_name("สมชาย\u200bใจดี") == "สมชาย\u200bใจดี"


def test_the_refusal_of_a_blocked_word_names_it():
    BlockedWord.objects.create(word="turnip")
    with pytest.raises(Refusal, match="“turnip” is not allowed"):
        clean_name("Big TURN1P")
