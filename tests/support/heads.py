"""What a page says of itself in its <head>, as a crawler reads it."""

from html.parser import HTMLParser


class _Head(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = {}

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "meta" and "content" in attributes:
            self.found[attributes.get("name") or attributes["property"]] = attributes["content"]
        elif tag == "link":
            self.found[attributes["rel"]] = attributes["href"]

    def handle_data(self, data):
        if self.lasttag == "title":
            self.found.setdefault("title", data)


def head_of(response):
    parser = _Head()
    parser.feed(response.text)
    return parser.found
