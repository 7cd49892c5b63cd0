"""Usernames: Django's rule, and also the marks that many scripts write on their letters."""

import regex
from django.contrib.auth.models import User
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator

_SEEN_MARK = r"(?:(?!\p{Default_Ignorable_Code_Point})[\p{Mn}\p{Mc}])"
_USERNAME = regex.compile(rf"(?:\p{{L}}{_SEEN_MARK}{{0,6}}|[\p{{N}}_.@+-])+")


def check_characters(username: str) -> None:
    if not _USERNAME.fullmatch(username):
        raise ValidationError(UnicodeUsernameValidator.message, code="invalid")


# A username can grow when it is normalised, after its field has checked its length.
VALIDATORS = [check_characters, MaxLengthValidator(150)]


def as_stored(typed: str) -> str:
    """Keyboards join letters and marks in different ways, which all mean one username."""
    is_taken_as_typed = User.objects.filter(username__iexact=typed).exists()
    return typed if is_taken_as_typed else User.normalize_username(typed)
