"""The names that bots go by. A name's place in its level's list picks the bot's face."""

BOT_NAMES = {
    "easy": ("Pip", "Button", "Doodle", "Mochi", "Pebble", "Sprout", "Waffle", "Noodle", "Fizz"),
    "medium": (
        "Cog",
        "Domino",
        "Gadget",
        "Marble",
        "Rivet",
        "Tango",
        "Pixel",
        "Sprocket",
        "Widget",
    ),
    "hard": ("Cipher", "Gambit", "Onyx", "Quasar", "Sphinx", "Vector", "Zenith", "Oracle", "Nova"),
}
