"""A page's form, as a browser would send it, and what the server has stored."""

import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from urllib.parse import urljoin

import psycopg

from tests.support.client import http


class Form:
    """The first form on the page at `path` whose address contains `action`."""

    def __init__(self, person, path, action="", **typed):
        page = person.get(path)
        parser = _FormParser()
        parser.feed(page.text)
        address, fields = next(form for form in parser.forms if action in form[0])
        self.person = person
        self.path = urljoin(page.url.path, address)
        self.fields = fields | typed

    @property
    def headers(self):
        cookies = self.person.http.cookies.items()
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies)}

    def send(self, server=None):
        """The person does not get the answer, until it is given to `receive`."""
        url = (server or self.person.server).url + self.path
        return http.post(url, data=self.fields, headers=self.headers)

    def receive(self, answer):
        """Keep its cookies, and give the page that it leads to."""
        assert answer.status_code == 302, answer.text
        self.person.http.cookies.extract_cookies(answer)
        return self.person.get(answer.headers["Location"])


class _FormParser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.forms.append((attributes.get("action", ""), {}))
        elif tag == "input" and attributes.get("type") == "hidden":
            self.forms[-1][1][attributes["name"]] = attributes.get("value", "")


def query(server, statement):
    url = server.environment.get("DATABASE_URL")
    database = psycopg.connect(url) if url else sqlite3.connect(server.data_dir / "bspoker.sqlite3")
    with closing(database):
        return database.execute(statement).fetchall()
