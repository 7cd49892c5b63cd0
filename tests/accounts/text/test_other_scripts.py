"""Usernames, two-factor codes and random names, for those who do not write in English."""

from time import time

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal import auth as totp
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from accounts.models import Player
from tests.support.people import PASSWORD

pytestmark = pytest.mark.django_db

SECRET = "JBSWY3DPEHPK3PXP"
ZEROS = {"Arabic": 0x660, "Persian": 0x6F0, "Devanagari": 0x966, "full-width": 0xFF10}


def sign_up(username, **headers):
    client = Client(headers=headers)
    return client.post("/accounts/signup/", {"username": username, "password1": PASSWORD})


def sign_in(username):
    client = Client()
    client.post("/accounts/login/", {"login": username, "password": PASSWORD})
    return client


@pytest.mark.parametrize("username", ["प्रिया", "राहुल_7", "தமிழ்", "สมศักดิ์", "مُحَمَّد", "a.b+c-d@e"])
def test_a_username_may_have_combining_marks(username):
    sign_up(username)
    assert get_user(sign_in(username)).get_username() == username


@pytest.mark.parametrize(
    "username",
    ["\u093eann", "ann_\u0301", "ann\ufe0f", "a\u034fnn", "a\u200dnn", "x" + "\u0301" * 7, "a nn"],
)
def test_a_username_has_no_stray_unseen_or_piled_marks(username):
    assert "username" in sign_up(username).context["form"].errors


@pytest.mark.parametrize(
    ("one", "other"),
    [("Zoë", "Zoe\u0308"), ("Zoe\u0308", "Zoë"), ("\u095bोया", "ज\u093cोया")],
)
def test_a_username_is_the_same_however_a_keyboard_joins_its_marks(one, other):
    sign_up(one)
    assert "already exists" in sign_up(other).text
    assert get_user(sign_in(one)).is_authenticated
    assert get_user(sign_in(other)).is_authenticated


def test_a_username_that_is_stored_in_another_form_still_signs_in():
    user = User.objects.create_user("zoya", password=PASSWORD)
    User.objects.update(username="\u095bय")
    assert get_user(sign_in("\u095bय")) == user
    assert "already exists" in sign_up("\u095bय").text


def test_a_username_that_grows_too_long_when_it_is_normalised_is_refused():
    assert "at most 150" in sign_up("\ufb03" * 51).text


@pytest.mark.parametrize(("typed", "is_saved"), [("प्रिया", True), ("a b", False), ("admin", False)])
def test_the_admin_edits_an_account_whose_username_has_marks(admin_client, typed, is_saved):
    user = User.objects.create(username="प्रिया")
    form = {"username": typed, "date_joined_0": "2030-01-01", "date_joined_1": "12:00"}
    page = admin_client.post(f"/admin/auth/user/{user.pk}/change/", form)
    assert page.status_code == (302 if is_saved else 200)
    user.refresh_from_db()
    assert user.is_active is not is_saved


@pytest.fixture(params=ZEROS.values(), ids=list(ZEROS))
def typed(request):
    """A code in one script's digits, as an app copies it: with a direction mark and a space."""
    digits = {ord("0") + value: request.param + value for value in range(10)}
    return lambda code: f"\u200f{code[:3]} {code[3:]}".translate(digits)


def code_now(secret):
    return totp.format_hotp_value(totp.hotp_value(secret, int(time()) // 30))


@pytest.fixture
def ann():
    sign_up("ann")
    return User.objects.get()


def test_two_factor_is_set_up_with_any_digits(ann, typed):
    client = sign_in("ann")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": typed(code_now(secret))})
    assert Authenticator.objects.filter(type="totp").exists()


def test_a_two_factor_code_signs_in_with_any_digits_and_only_once(ann, typed):
    totp.TOTP.activate(ann, SECRET)
    first, second, code = sign_in("ann"), sign_in("ann"), code_now(SECRET)
    first.post("/accounts/2fa/authenticate/", {"code": typed(code)})
    second.post("/accounts/2fa/authenticate/", {"code": code})
    assert get_user(first) == ann
    assert get_user(second).is_anonymous


def test_a_recovery_code_signs_in_and_confirms_with_any_digits(ann, typed):
    totp.TOTP.activate(ann, SECRET)
    one, another, *_ = RecoveryCodes.activate(ann).get_unused_codes()
    client = sign_in("ann")
    client.post("/accounts/2fa/authenticate/", {"code": typed(one)})
    assert get_user(client) == ann
    assert client.post("/accounts/2fa/reauthenticate/", {"code": typed(another)}).status_code == 302


@pytest.mark.parametrize(("language", "letter"), [("ar", "[ء-ي]"), ("zh-CN", "[一-龥]")])
def test_a_random_name_is_in_the_readers_language(language, letter):
    sign_up("ann@example.org", accept_language=language)
    assert Player.objects.filter(name__regex=f"^({letter}| )+$").exists()
