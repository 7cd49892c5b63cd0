"""`bspoker connect`"""

import logging
import os
import re
from argparse import ArgumentParser
from contextlib import closing, suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.lib.encryption import check_url
from bots.arena.entrants import BUILT_IN, ArenaError, find_entrant
from bots.online.session import Session
from bots.online.site import Site, SiteError, read_url

TOKEN_VARIABLE = "BSPOKER_TOKEN"

logger = logging.getLogger("bots.online")


class Command(BaseCommand):
    help = f"Play a bot on a site, as the program whose token is in {TOKEN_VARIABLE}."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        about_url = "the site's address, to be offered to its hosts; or one room's invite link"
        parser.add_argument("url", metavar="URL", help=about_url)
        parser.add_argument("bot", metavar="BOT", help=f"{', '.join(BUILT_IN)} or module:function")

    def handle(self, *args: str, **options: Any) -> None:
        logger.setLevel(logging.INFO)
        try:
            address, code = read_url(options["url"])
            site, entrant = Site(address, _token(address), check_url), find_entrant(options["bot"])
            with suppress(KeyboardInterrupt), closing(Session(site, entrant)) as session:
                name = site.ask("GET", "/api/me")["name"]
                logger.info("%s plays as %s. Press Ctrl-C to stop.", entrant.name, name)
                if code:
                    session.play_in(code)
                else:
                    session.offer_to_hosts()
        except (ArenaError, SiteError) as error:
            raise CommandError(error) from error


def _token(address: str) -> str:
    """Without the quotes that Windows' `set` keeps, or a header's first word."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip().strip("\"'").removeprefix("Bearer ")
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        advice = f"Set {TOKEN_VARIABLE} to a program's token, from {address}/accounts/programs/"
        raise CommandError(f"That is not a token. {advice}" if token else advice)
    return token
