import pytest

from rooms.codes import display_code, new_code, read_code


@pytest.mark.parametrize(
    "typed",
    [
        "AB3K9XQ7",
        "ab3k-9xq7",
        " ab3 k9x q7\r\n",
        "AB3K\u20139XQ7.",
        "ＡＢ３Ｋ９ＸＱ７",
        "\ufeffAB3K\u200b9XQ7",
        "A83K9XQ7",
        "AB٣K-٩XQ٧",
        "a۸۳k۹xq۷",
        "AB३K९XQ७",
        "الرمز هو AB٣K-٩XQ٧، تعال",
        "https://example.org/r/AB3K9XQ7",
        "example.org/r/poker/r/ab3k-9xq7/?fbclid=1#top",
        "Join me! <http://192.168.1.5:8000/r/AB3K9XQ7> see you",
    ],
)
def test_a_code_is_read_however_it_was_typed_or_pasted(typed):
    assert read_code(typed) == "AB3K9XQ7"


@pytest.mark.parametrize("typed", ["", "AB3K", "AB3K9XQ77", "AB3K9XQ0", "李明李明李明李明", "\x00"])
def test_anything_else_is_no_code(typed):
    assert read_code(typed) is None


def test_codes_have_no_look_alike_characters_and_read_back():
    codes = [new_code() for _ in range(500)]
    assert not set("".join(codes)) & set("0O1ILZS8U")
    assert [read_code(display_code(code)) for code in codes] == codes
