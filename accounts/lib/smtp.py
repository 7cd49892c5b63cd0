"""The mail backend for `smtp://`: Django's, with STARTTLS whenever the server offers it."""

import smtplib
import ssl
from typing import Any

from django.core.mail.backends import smtp

from accounts.lib.encryption import Unencrypted, is_public


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        return self._connect

    def _connect(self, host: str, port: int, **options: Any) -> smtplib.SMTP:
        server = smtplib.SMTP(host, port, **options)
        try:
            self._encrypt(server)
        except OSError:
            server.close()
            raise
        return server

    def _encrypt(self, server: smtplib.SMTP) -> None:
        """A public server needs TLS even without a password, as a mail's link is a secret too."""
        server.ehlo_or_helo_if_needed()
        assert server.sock
        is_outside = is_public(server.sock.getpeername()[0])
        if server.has_extn("starttls"):
            # A private relay often signs its own certificate. With no context, none is checked.
            is_checked = is_outside or self.password
            server.starttls(context=ssl.create_default_context() if is_checked else None)
        elif is_outside:
            raise Unencrypted(self.host, "STARTTLS")
