"""Wrong and forgotten passwords."""

from threading import BoundedSemaphore, Timer
from threading import enumerate as all_threads

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from allauth.core.context import request_context
from django.contrib.auth.models import User
from django.test import Client

from accounts.auth.forms import ResetPasswordForm
from accounts.models import SiteSettings
from tests.support.people import PASSWORD, link_in, log_in, player_id, sign_up

NEW_PASSWORD = "another fine password"


def guess_wrong(login, times=5):
    for port in range(8000, 8000 + times):
        log_in(Client(headers={"Host": f"localhost:{port}"}), login, "wrong")


def reset_link(user):
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return f"/accounts/password/reset/key/{key}/"


def test_five_wrong_guesses_lock_a_username_for_five_minutes_on_any_port(site, client):
    sign_up(Client(), "ann")
    guess_wrong("ANN")
    assert "Too many" in log_in(client, "ann").text
    site.be_down_for(301)
    log_in(client, "ann")
    assert player_id(client)


def test_thirty_wrong_guesses_stop_an_address_but_right_ones_do_not_count(site):
    sign_up(Client(), "ann")
    for number in range(29):
        guess_wrong(f"stranger{number}", times=1)
    for _ in range(6):
        assert "Too many" not in log_in(Client(), "ann").text
    guess_wrong("stranger", times=1)
    assert "Too many" in log_in(Client(), "ann").text
    assert "Too many" not in log_in(Client(REMOTE_ADDR="192.0.2.1"), "ann").text


def test_a_reset_lifts_the_lock_and_its_link_then_says_that_it_is_used(site, client):
    sign_up(Client(), "ann")
    guess_wrong("ann")
    link = reset_link(User.objects.get())
    client.post(client.get(link).url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    log_in(client, "ann", NEW_PASSWORD)
    assert player_id(client)
    page = Client().get(link).text
    assert "This link has expired" in page
    assert "/accounts/password/forgotten/" in page


def test_claiming_someones_email_address_gives_no_more_guesses_at_it(site, client):
    for username in ("owner", "claimant"):
        user = User.objects.create_user(username, password=PASSWORD)
        EmailAddress.objects.create(user=user, email="ann@example.org")
    guess_wrong("ann@example.org")
    user.set_password(NEW_PASSWORD)
    user.save()
    User.objects.create_user("Ann@example.org")
    assert "Too many" in log_in(client, "ann@example.org").text


@pytest.fixture
def ask_for_reset(transactional_db, rf, monkeypatch):
    """Returns when any mail has been sent."""
    monkeypatch.setattr("accounts.auth.reset_links.LONGEST_DELAY_SECONDS", 0)

    def ask_for_reset(email):
        form, request = ResetPasswordForm({"email": email}), rf.post("/")
        with request_context(request):
            assert form.is_valid()
            form.save(request)
        for thread in all_threads():
            if isinstance(thread, Timer):
                thread.join()

    return ask_for_reset


def user_with_address(*, verified, is_active=True):
    user = User.objects.create_user("ann", "ann@example.org", is_active=is_active)
    EmailAddress.objects.create(user=user, email=user.email, verified=verified)
    return user


def test_an_unconfirmed_address_is_sent_no_reset_link(ask_for_reset, mailoutbox):
    user = user_with_address(verified=False)
    EmailAddress.objects.create(user=user, email="other@example.org", verified=True)
    ask_for_reset("ann@example.org")
    ask_for_reset("Other@example.org")
    assert [mail.to for mail in mailoutbox] == [["other@example.org"]]


def test_an_address_given_to_createsuperuser_is_unconfirmed(ask_for_reset, mailoutbox):
    User.objects.create_superuser("owner", "owner@example.org")
    ask_for_reset("owner@example.org")
    assert mailoutbox == []


def test_a_deactivated_account_is_sent_no_reset_link(ask_for_reset, mailoutbox):
    ask_for_reset(user_with_address(verified=True, is_active=False).email)
    assert mailoutbox == []


def test_only_so_many_resets_wait_at_once(ask_for_reset, mailoutbox, monkeypatch, caplog):
    email = user_with_address(verified=True).email
    monkeypatch.setattr("accounts.auth.reset_links._places", places := BoundedSemaphore(1))
    with places:
        ask_for_reset(email)
    assert "too many are waiting" in caplog.text
    ask_for_reset(email)
    ask_for_reset(email)
    assert len(mailoutbox) == 2


def test_without_mail_a_forgotten_password_leads_to_the_operator(site, client):
    SiteSettings.objects.create(contact="Ask at the club’s desk.")
    page = client.get(link_in(client.get("/accounts/login/").text, "/forgotten/"))
    assert "Ask at the club’s desk." in page.text


def test_without_mail_an_email_address_typed_to_sign_in_is_explained(site, client):
    sign_up(Client(), "ann")
    assert "Use your username." in log_in(client, "ann@example.org").text
    assert "Use your username." not in log_in(client, "ann", "wrong").text
