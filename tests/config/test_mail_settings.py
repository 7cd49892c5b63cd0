import pytest

from config.settings import mail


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


@pytest.mark.parametrize(("scheme", "is_warned"), [("smtp", True), ("smtp+tls", False)])
def test_a_password_without_tls_is_warned_of_at_the_start(start_server, scheme, is_warned):
    log = start_server(EMAIL_URL=f"{scheme}://ann:hunter2@127.0.0.1:2525").log
    assert ("sent without TLS" in log) == is_warned
    assert "hunter2" not in log
