"""Keyboards for Arabic, Persian, Hindi and other languages type their own digits."""


def in_western_digits(text: str) -> str:
    return "".join(str(int(each)) if each.isdecimal() else each for each in text)
