"""Mail over real SMTP, and sign-in through a mock provider, while they work and while they fail."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.outside import PROFILE, Inbox, Issuer, hanging
from tests.support.people import BSPOKER_WITH_CHEAP_HASHES, PASSWORD, Person, link_in
from tests.support.waiting import PATIENCE, wait_until

NEW_PASSWORD = "another fine password"
THROUGH_ISSUER = "/accounts/oidc/sso/login/"
SIGN_IN_TO_CONFIRM = r"/login/\?next=[^\"]*confirm-email"
ALL_THAT_IS_KEPT = """
print(list(User.objects.values()), list(SocialAccount.objects.values()))
print(list(EmailAddress.objects.values()), [each.get_decoded() for each in Session.objects.all()])
"""


@pytest.fixture(scope="module")
def inbox():
    return Inbox()


@pytest.fixture(scope="module")
def issuer():
    return Issuer()


def provider_settings(issuer):
    return {"BSPOKER_OIDC_URL": issuer.url, "BSPOKER_OIDC_NAME": "Club login"} | {
        f"BSPOKER_{name}_{part}": "x"
        for name in ("OIDC", "GOOGLE", "DISCORD")
        for part in ("CLIENT_ID", "SECRET")
    }


@pytest.fixture(scope="module")
def mail_site(new_server, inbox, issuer):
    settings = {"EMAIL_URL": f"smtp://127.0.0.1:{inbox.port}", **provider_settings(issuer)}
    with new_server(command=BSPOKER_WITH_CHEAP_HASHES, **settings) as server:
        yield server


def sign_up_page(site, username, email):
    return Person(site).post(
        "/accounts/signup/", username=username, password1=PASSWORD, email=email
    )


def set_password(person, link):
    form = str(person.get(link).url)
    return person.post(form, password1=NEW_PASSWORD, password2=NEW_PASSWORD)


def test_mail_is_in_its_readers_language(mail_site, inbox):
    with inbox.listening():
        ela = Person(mail_site)
        ela.http.headers["Accept-Language"] = "pl"
        ela.sign_up("ela", email="ela@example.org")
        assert "potwierdź" in inbox.mail.get(timeout=PATIENCE)["Subject"].lower()


def test_an_address_is_verified_and_a_password_reset_by_mail(mail_site, inbox):
    with inbox.listening():
        ann = Person(mail_site).sign_up("ann", email="ann@example.org")
        ann.post(inbox.link("/confirm-email/"))
        assert "Verified" in ann.get("/accounts/email/").text

        forgetful = Person(mail_site)
        assert "/accounts/password/reset/" in forgetful.get("/accounts/login/").text
        forgetful.post("/accounts/password/reset/", email="ann@example.org")
        link = inbox.link("/reset/key/")
    set_password(forgetful, link)
    Person(mail_site).log_in("ann", NEW_PASSWORD)
    used_link = Person(mail_site).get(link).text
    assert "invalid" in used_link
    assert "Bad Token" not in used_link


def test_signing_in_by_email_works_again_at_once_after_wrong_guesses_and_a_reset(mail_site, inbox):
    bo = Person(mail_site)
    with inbox.listening():
        Person(mail_site).sign_up("bo", email="bo@example.org").post(inbox.link("/confirm-email/"))
        for _ in range(6):
            page = bo.post("/accounts/login/", login="bo@example.org", password="wrong")
        assert "Too many" in page.text
        bo.post("/accounts/password/reset/", email="bo@example.org")
        set_password(bo, inbox.link("/reset/key/"))
    assert bo.log_in(" Bo@Example.org", NEW_PASSWORD).get("/api/me").json()["name"] == "bo"


def test_sign_up_hides_that_an_address_is_known_and_it_goes_to_whoever_confirms_it(
    mail_site, inbox
):
    email, told = "cy@example.org", "We have sent a link to cy@example.org."
    with inbox.listening():
        assert told in sign_up_page(mail_site, "squatter", email).text
        inbox.link("/confirm-email/")
        owner = Person(mail_site).sign_up("cy", email=email)
        owner.post(inbox.link("/confirm-email/"))
        assert told in sign_up_page(mail_site, "prober", email).text
        inbox.link("/confirm-email/")
    assert "Verified" in owner.get("/accounts/email/").text
    assert Person(mail_site).log_in(email).get("/api/me").json()["name"] == "cy"


def test_a_mail_that_failed_is_never_reported_as_sent_and_can_be_tried_again(mail_site, inbox):
    di = Person(mail_site)
    resend = {"email": "di@example.org", "action_send": ""}
    pages = [
        di.post("/accounts/signup/", username="di", password1=PASSWORD, email="di@example.org"),
        *(di.post("/accounts/email/", **resend) for _ in range(3)),
        di.post("/accounts/email/", email="di2@example.org", action_add=""),
        Person(mail_site).post("/accounts/password/reset/", email="di@example.org"),
        Person(mail_site).post("/accounts/password/reset/", email="nobody@example.org"),
    ]
    for page in pages:
        assert "could not be sent" in page.text
        assert not any(claim in page.text for claim in ("have sent", "email sent", "on its way"))
    with inbox.listening():
        assert "We have sent a link" in di.post("/accounts/email/", **resend).text
        inbox.link("/confirm-email/")


def ask_for_reset(site, email):
    return Person(site).post("/accounts/password/reset/", email=email)


def confirmed_account(site, inbox, username):
    email = f"{username}@example.org"
    Person(site).sign_up(username, email=email).post(inbox.link("/confirm-email/"))
    return email


def is_signed_in(person):
    return "Signed in as" in person.get("/accounts/").text


def test_an_unconfirmed_address_does_not_stand_for_the_username(mail_site):
    Person(mail_site).sign_up("hal", email="hal@example.org")
    person = Person(mail_site)
    page = person.post("/accounts/login/", login="hal@example.org", password=PASSWORD)
    assert not is_signed_in(person)
    assert "Until then, use your username." in page.text


def test_a_username_that_is_an_unconfirmed_address_still_signs_in(mail_site):
    Person(mail_site).sign_up("ida@example.org", email="ida@example.org")
    assert is_signed_in(Person(mail_site).log_in("Ida@example.org"))


@pytest.mark.parametrize("reader", ["guest", "account"])
def test_whoever_reads_a_mistyped_address_cannot_confirm_it(mail_site, inbox, reader):
    stranger = Person(mail_site)
    if reader == "account":
        stranger.sign_up("stranger")
    with inbox.listening():
        owner = Person(mail_site).sign_up(f"read-by-{reader}", email=f"{reader}@example.org")
        link = inbox.link("/confirm-email/")
    page = stranger.post(link)
    assert "Unverified" in owner.get("/accounts/email/").text
    assert "Only the account that gave this address" in page.text


def test_on_another_device_its_owner_signs_in_and_confirms_an_address(mail_site, inbox):
    with inbox.listening():
        Person(mail_site).sign_up("jo", email="jo@example.org")
        link = inbox.link("/confirm-email/")
    phone = Person(mail_site)
    form = phone.post(
        link_in(phone.get(link).text, SIGN_IN_TO_CONFIRM), login="jo", password=PASSWORD
    )
    assert form.url == link
    phone.post(link)
    assert "Verified" in phone.get("/accounts/email/").text


def test_in_another_accounts_browser_its_owner_changes_account_to_confirm(mail_site, inbox):
    with inbox.listening():
        Person(mail_site).sign_up("joy", email="joy@example.org")
        link = inbox.link("/confirm-email/")
    tablet = Person(mail_site).sign_up("joys-brother")
    sign_in = tablet.post(
        "/accounts/logout/", next=link_in(tablet.get(link).text, SIGN_IN_TO_CONFIRM)
    )
    assert tablet.post(str(sign_in.url), login="joy", password=PASSWORD).url == link


def test_two_factor_is_offered_to_an_account_with_an_unconfirmed_address(mail_site):
    kim = Person(mail_site).sign_up("kim", email="kim@example.org")
    kim.post("/accounts/reauthenticate/", password=PASSWORD)
    assert "authenticator_secret" in kim.get("/accounts/2fa/totp/activate/").text


def test_a_provider_that_vouches_for_an_address_opens_no_account_by_it(mail_site, issuer):
    Person(mail_site).sign_up("lee", email="lee@example.org")
    person = Person(mail_site)
    with patch.dict(PROFILE, sub="not lee", email="lee@example.org"), issuer.listening():
        assert person.post(THROUGH_ISSUER).url.path == "/accounts/3rdparty/signup/"
    assert not is_signed_in(person)


@pytest.mark.parametrize("refused", ["recipient", "message"])
def test_a_refused_reset_mail_does_not_show_that_its_address_is_known(
    mail_site, inbox, refused, monkeypatch
):
    with inbox.listening():
        known = confirmed_account(mail_site, inbox, f"refused-{refused}")
        monkeypatch.setattr(inbox, f"{refused}_answer", f"550 Not for {known}")
        failures = mail_site.log.count("check EMAIL_URL")
        for email in (known, "nobody@example.org"):
            page = ask_for_reset(mail_site, email)
            assert page.url.path == "/accounts/password/reset/done/"
            assert "could not be sent" not in page.text
        wait_until(lambda: mail_site.log.count("check EMAIL_URL") > failures, "the log's entry")
    assert known not in mail_site.log


def test_a_reset_is_answered_before_the_mail_server_has_taken_its_recipient(mail_site, inbox):
    with inbox.listening():
        known = confirmed_account(mail_site, inbox, "max")
        inbox.is_prompt.clear()
        page = ask_for_reset(mail_site, known)
        inbox.is_prompt.set()
        assert page.url.path == "/accounts/password/reset/done/"
        assert inbox.mail.get(timeout=PATIENCE)["To"] == known


def test_a_reset_mail_keeps_its_readers_language_and_the_sites_sub_path(new_server, inbox):
    site = new_server(EMAIL_URL=f"smtp://127.0.0.1:{inbox.port}")
    site.url = site.environment["BSPOKER_SITE_URL"] = f"{site.url}/poker"
    with site, inbox.listening():
        ola = Person(site)
        ola.http.headers["Accept-Language"] = "pl"
        ola.post("/accounts/signup/", username="ola", password1=PASSWORD, email="ola@example.org")
        ola.post(inbox.link("/confirm-email/"))
        ola.post("/accounts/password/reset/", email="Ola@Example.org")
        mail = inbox.mail.get(timeout=PATIENCE)
    assert "hasła" in mail["Subject"]
    assert f"{site.url}/accounts/password/reset/key/" in mail.get_content()


@pytest.mark.parametrize("service", ["inbox", "issuer"])
def test_requests_that_wait_on_a_hung_service_do_not_hold_up_signing_in(
    mail_site, service, request
):
    email = f"waiting-on-{service}@example.org"
    Person(mail_site).sign_up(f"waiting-on-{service}", email=email)
    path, told = {
        "inbox": ("/accounts/password/reset/", "could not be sent"),
        "issuer": (THROUGH_ISSUER, "is not answering"),
    }[service]
    people, other = [Person(mail_site) for _ in range(4)], Person(mail_site)
    with ThreadPoolExecutor(4) as threads:
        with hanging(request.getfixturevalue(service).port) as wait_for_caller:
            waiting = [threads.submit(person.post, path, email=email) for person in people]
            wait_for_caller()
            wait_for_caller()
            assert other.get("/accounts/login/").status_code == 200
            assert not any(each.done() for each in waiting)
        assert all(told in each.result().text for each in waiting)


def test_a_guest_signs_up_and_later_logs_in_through_openid_connect(start_server, issuer, server):
    site = start_server(**provider_settings(issuer))
    guest = Person(site)
    guest.post("/name", name="Zoë")
    page, plain_page = (
        guest.get("/accounts/login/").text,
        Person(server).get("/accounts/login/").text,
    )
    for name in ("Club login", "Google", "Discord"):
        assert name in page
        assert name not in plain_page

    start = link_in(page, THROUGH_ISSUER)
    elsewhere = Person(site)
    with issuer.listening() as scopes:
        guest.post(str(guest.post(start).url), username="zoe")
        elsewhere.post(start)
    assert scopes == [{"openid"}, {"openid"}]
    assert PROFILE["email"] not in site.shell(ALL_THAT_IS_KEPT)
    assert elsewhere.get("/api/me").json() == guest.get("/api/me").json()
    assert elsewhere.get("/api/me").json()["name"] == "Zoë"
    assert "has been deleted" in elsewhere.post("/accounts/delete/").text


def test_only_an_id_and_an_email_address_are_asked_of_a_provider_or_kept(mail_site, issuer):
    person, halfway = Person(mail_site), Person(mail_site)
    with issuer.listening() as scopes:
        halfway.post(THROUGH_ISSUER)
        form = person.post(THROUGH_ISSUER)
        assert PROFILE["email"] in form.text
        person.post(str(form.url), username="zed", email=PROFILE["email"])
        Person(mail_site).post(THROUGH_ISSUER)
    assert scopes[0] == {"openid", "email"}
    assert "Verified" in person.get("/accounts/email/").text
    assert "Club login" in person.get("/accounts/3rdparty/").text
    kept = mail_site.shell(ALL_THAT_IS_KEPT)
    assert PROFILE["email"] in kept
    assert not any(part in kept for part in ("from_provider", "Zoltana", "Realname", "face.png"))


@pytest.mark.parametrize(
    ("provider", "scope"), [("google", {"openid", "email"}), ("discord", {"identify", "email"})]
)
def test_google_and_discord_are_not_asked_for_more(mail_site, provider, scope):
    person = Person(mail_site)
    person.http.follow_redirects = False
    address = person.post(f"/accounts/{provider}/login/").headers["Location"]
    assert set(parse_qs(urlsplit(address).query)["scope"][0].split()) == scope


@pytest.mark.parametrize("configuration", ["<h1>Back soon</h1>", "{}"])
def test_an_issuer_that_answers_nonsense_is_reported(mail_site, issuer, configuration):
    with issuer.listening(configuration):
        assert "is not answering" in Person(mail_site).post(THROUGH_ISSUER).text


def test_an_issuer_that_dies_before_or_during_a_sign_in_is_reported(mail_site, issuer):
    person = Person(mail_site)
    assert "is not answering" in person.post(THROUGH_ISSUER).text
    person.http.follow_redirects = False
    with issuer.listening():
        callback = person.get(person.post(THROUGH_ISSUER).headers["Location"]).headers["Location"]
    assert "is not answering" in person.http.get(callback, follow_redirects=True).text
