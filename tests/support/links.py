"""Share links, for the tests with and without a browser."""

from nbcore import Corpus, Recipe
from nbcore.serving import share
from nbcore.serving.link import Link, Named
from tests.support.apps import checked, sent

SMALL = Corpus(["good fun", "dull mess"], ["yes", "no"])
OTHER = Corpus(["tasty soup", "cold soup"], ["yes", "no"])


def shared_url(app):
    return sent(app, "url")[0]["url"]


def carrying(corpus, text="good"):
    return Link(None, Recipe(), text, own=Named("Mine", corpus.digest, corpus))


def follow(app, link):
    """As when the browser hands over what follows the #."""
    app.session_state.payload = (
        link.partition("#")[2] if isinstance(link, str) else share.pack(link)
    )
    return checked(app.run())
