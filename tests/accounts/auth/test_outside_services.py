"""Mail over real SMTP, and sign-in through a mock provider, while they work and while they fail."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.outside import PROFILE, Inbox, Issuer, hanging
from tests.support.people import BSPOKER_WITH_CHEAP_HASHES, PASSWORD, Person, link_in
from tests.support.waiting import PATIENCE

NEW_PASSWORD = "another fine password"
THROUGH_ISSUER = "/accounts/oidc/sso/login/"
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
        Person(mail_site).sign_up("bo", email="bo@example.org")
        inbox.link("/confirm-email/")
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
