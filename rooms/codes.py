"""Room codes: easy to read out and to type, and hard to guess."""

import re
import unicodedata

from django.utils.crypto import get_random_string

# Without look-alikes: no 0 or O, no 1, I or L, and one each of 2/Z, 5/S, 8/B and U/V.
ALPHABET = "2345679ABCDEFGHJKMNPQRTVWXY"
LENGTH = 8

_LOOK_ALIKES = str.maketrans("ZS8U", "25BV")
_IN_LINK = re.compile(r".*/R/([^/?#\s]+)", re.DOTALL)


def new_code() -> str:
    return get_random_string(LENGTH, ALPHABET)


def read_code(text: str) -> str | None:
    """The code in what someone typed or pasted: any case, any separators, or the whole link."""
    text = unicodedata.normalize("NFKC", text[:500]).upper()
    if link := _IN_LINK.match(text):
        text = link[1]
    code = "".join(filter(str.isalnum, text)).translate(_LOOK_ALIKES)
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def display_code(code: str) -> str:
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"
