"""Typing at the table with other keyboard layouts, and with an input method."""

from playwright.sync_api import expect

# What each layout types along the rows of a US keyboard. On Arabic's B, one key types two letters.
US = "1234567890 qwertyuiop[] asdfghjkl;' zxcvbnm,./"
LAYOUTS = {
    "Russian": "1234567890 йцукенгшщзхъ фывапролджэ ячсмитьбю.",
    "Greek": "1234567890 ;ςερτυθιοπ[] ασδφγηξκλ΄' ζχψωβνμ,./",
    "Arabic": [*"١٢٣٤٥٦٧٨٩٠ ضصثقفغعهخحجد شسيبلاتنمكط ئءؤر", "لا", *"ىةوزظ"],
    "AZERTY": "&é\"'(-è_çà azertyuiop^$ qsdfghjklmù wxcvbn,;:!",
}
CODES = {" ": "Space", "/": "Slash", ",": "Comma", ".": "Period", ";": "Semicolon", "'": "Quote"}
CHAT = {
    "Russian": ["нет", "и", "ии", "ты блефуешь", "ну и ну", "2 туза", "м", "тт"],
    "Greek": ["ναι", "να", "ββ", "ψεματα", "2 ασοι", ";"],
    "Arabic": [["لا"], ["لا", "لا"], ["لا", " ", "لا"], ["ى", "لا"], "نعم", "٢ ملوك"],
    "AZERTY": ["ça", "ça va", "à toi", "é", '""', "--", "((", "__", "été", "-_-"],
}


class Typist:
    def __init__(self, person, layout):
        self._devtools = person.context.new_cdp_session(person.page)
        self._keys = LAYOUTS[layout]

    def type(self, keys):
        for key in keys:
            place = US[self._keys.index(key)]
            code = CODES.get(place, f"Digit{place}" if place.isdigit() else f"Key{place.upper()}")
            for event in ("keyDown", "keyUp"):
                self._devtools.send(
                    "Input.dispatchKeyEvent", {"type": event, "key": key, "code": code, "text": key}
                )


def test_what_a_layout_types_reaches_the_field_and_its_chat_makes_no_move(duel):
    ann, _ = duel("high:5")
    ann.sent.clear()

    for layout, sentences in CHAT.items():
        for sentence in sentences:
            ann.page.evaluate("document.activeElement.blur()")
            Typist(ann, layout).type(sentence)
            expect(ann.find("#typed-bid")).to_have_value("".join(sentence))
            ann.page.keyboard.press("Enter")
            expect(ann.find("#typed-form[aria-busy]")).to_have_count(0)
            assert ann.requests == [], sentence


def test_a_bid_is_typed_on_an_arabic_keyboard(duel):
    ann, program = duel()
    ann.press("Menu", "Language", "العربيّة")
    expect(ann.find("html")).to_have_attribute("lang", "ar")
    expect(ann.find("#call")).to_be_enabled()

    Typist(ann, "Arabic").type("ملكان")
    ann.page.keyboard.type("\n\n")

    assert program.until(lambda state: state["to_move"] == 0)["bids"][-1]["bid"] == "pair:K"


def test_an_input_method_composes_in_the_field(duel):
    ann, program = duel()
    devtools = ann.context.new_cdp_session(ann.page)

    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Process"})
    composing = {"text": "８", "selectionStart": 1, "selectionEnd": 1}
    devtools.send("Input.imeSetComposition", composing)
    ann.page.keyboard.press("Escape")  # It closes the list of candidates.
    devtools.send("Input.insertText", {"text": "８８"})
    ann.page.keyboard.press("Enter")

    assert program.until(lambda state: state["to_move"] == 0)["bids"][-1]["bid"] == "pair:8"
