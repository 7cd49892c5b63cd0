"""Reading a move as people say it: "two kings", "kk55", "9 high straight".

`glossary` puts another language's words into English, and `scanner` turns the text into tagged
words. `sets`, `runs` and `listed_cards` each give the bids that all of those words could mean.
Unless that is exactly one, the text is refused.
"""

from game.rules.speech.moves import parse_speech

__all__ = ["parse_speech"]
