"""Shortcuts on keyboards that type no Latin letters, or no digits without Shift."""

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

    def press(self, places):
        """The keys that are in these places on a US keyboard."""
        self.type([self._keys[US.index(place)] for place in places])

    def type(self, keys):
        for key in keys:
            place = US[self._keys.index(key)]
            code = CODES.get(place, f"Digit{place}" if place.isdigit() else f"Key{place.upper()}")
            for event in ("keyDown", "keyUp"):
                self._devtools.send(
                    "Input.dispatchKeyEvent", {"type": event, "key": key, "code": code, "text": key}
                )


def test_shortcuts_work_and_chat_does_nothing_on_each_layout(duel, visitor, slow_server):
    ann, _ = duel("high:5", visitor(slow_server.url, fresh=True))
    keys, confirm = ann.page.keyboard, ann.find("#confirm")
    ann.stop_the_clock()
    ann.sent.clear()

    for layout, sentences in CHAT.items():
        typist = Typist(ann, layout)
        for sentence in sentences:
            ann.page.evaluate("document.activeElement.blur()")
            typist.type(sentence)
            keys.press("Enter")
            ann.page.clock.run_for(1100)
            assert ann.requests == [], sentence
        assert ann.page.evaluate("localStorage.length") == 0

        queen = "a" if layout == "AZERTY" else "q"  # A Latin letter is itself, wherever it is.
        for places, bid in {
            f"2{queen}": "Pair of Queens",
            "45": "Three Fives",
            "n": "Six high",
        }.items():
            typist.press(places)
            expect(confirm).to_have_text(f"Bid {bid}")
            keys.press("Escape")
        if layout != "AZERTY":
            typist.press("/")
            expect(ann.find("#typed-bid")).to_be_focused()
            keys.press("Escape")
        typist.press("r")
        expect(ann.find("#rankings")).to_be_visible()
        ann.press("Close")

    Typist(ann, "AZERTY").type("é(")
    keys.press("Enter")
    assert [request["move"] for request in ann.requests] == ["pair:5"]
