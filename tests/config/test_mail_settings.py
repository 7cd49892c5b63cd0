"""What EMAIL_URL means, and when mail is encrypted, against a real SMTP server."""

import smtplib
import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.mail import send_mail

from config.settings import mail
from tests.support.outside import Inbox
from tests.support.programs import require


@pytest.mark.parametrize(
    ("url", "starttls", "tls_from_the_start"),
    [
        ("smtps://ann:secret@mail.example.org:465", False, True),
        ("smtp+ssl://ann:secret@mail.example.org:465", False, True),
        ("smtps://ann:secret@mail.example.org:587", True, False),
        ("smtp+tls://ann:secret@mail.example.org:587", True, False),
        ("smtp://mail.example.org:25", False, False),
    ],
)
def test_the_scheme_and_the_port_choose_the_kind_of_tls(
    monkeypatch, url, starttls, tls_from_the_start
):
    monkeypatch.setenv("EMAIL_URL", url)
    config = mail.server()
    assert config.get("EMAIL_USE_TLS", False) == starttls
    assert config.get("EMAIL_USE_SSL", False) == tls_from_the_start


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    file = tmp_path_factory.mktemp("mail") / "certificate.pem"
    certify = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run([require("openssl"), *certify.split()], cwd=file.parent, check=True)
    return file


@pytest.fixture
def starttls(certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, certificate.with_name("key.pem"))
    return context


@pytest.fixture
def logins():
    """For each password that the server gets, whether it came encrypted."""
    return []


@pytest.fixture
def deliver(settings, monkeypatch, logins):
    def take_password(server, session, *_):
        logins.append(session.ssl is not None)
        return AuthResult(success=True)

    def deliver(url_start, starttls=None):
        inbox = Inbox()
        monkeypatch.setenv("EMAIL_URL", f"{url_start}127.0.0.1:{inbox.port}")
        for name, value in mail.django_settings(None).items():
            setattr(settings, name, value)
        options = {"authenticator": take_password, "auth_require_tls": False}
        with inbox.listening(tls_context=starttls, **options):
            send_mail("Hello", "A secret link", None, ["ann@example.org"])
        return inbox

    return deliver


@pytest.fixture
def _loopback_is_public(monkeypatch):
    monkeypatch.setattr("accounts.lib.encryption.PRIVATE_NETWORKS", [])


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls"])
def test_starttls_is_used_when_offered(deliver, starttls, logins, certificate, monkeypatch, scheme):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert deliver(f"{scheme}://ann:secret@", starttls).was_encrypted
    assert logins == [True]


def test_a_server_with_an_untrusted_certificate_gets_no_password(deliver, starttls, logins):
    with pytest.raises(ssl.SSLCertVerificationError):
        deliver("smtp://ann:secret@", starttls)
    assert logins == []


def test_a_private_relay_that_takes_no_password_may_sign_its_own_certificate(deliver, starttls):
    assert deliver("smtp://", starttls).was_encrypted


def test_a_private_server_needs_no_starttls(deliver, logins):
    assert not deliver("smtp://ann:secret@").mail.empty()
    assert logins == [False]


def test_a_private_server_needs_starttls_if_the_url_asks_for_it(deliver):
    with pytest.raises(smtplib.SMTPNotSupportedError):
        deliver("smtp+tls://ann:secret@")


@pytest.mark.usefixtures("_loopback_is_public")
@pytest.mark.parametrize("url_start", ["smtp://ann:secret@", "smtp://"])
def test_a_public_server_without_starttls_gets_no_password_and_no_mail(deliver, logins, url_start):
    with pytest.raises(OSError, match="public address"):
        deliver(url_start)
    assert logins == []


@pytest.mark.usefixtures("_loopback_is_public")
def test_a_public_server_with_an_untrusted_certificate_gets_no_mail(deliver, starttls):
    with pytest.raises(ssl.SSLCertVerificationError):
        deliver("smtp://", starttls)
