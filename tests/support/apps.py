"""The real app, shell and all, run without a browser."""

import html
import json
import re

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from pages.common.inputs.state import Inputs, Source


def new_app():
    app = AppTest.from_string("import app; app.main()", default_timeout=120)
    # Or it searches every installed package for components: nine tenths of a first visit's time.
    app._bidi_component_manager = BidiComponentManager()
    return app


def open_page(page, corpus=None, **query):
    """A first visit to a page, by a link or with a corpus of the user's own."""
    app = new_app()
    app.query_params.update({name: str(value) for name, value in query.items()})
    if corpus is not None:
        source = Source(corpus, "mine.csv", "upload")
        app.session_state.inputs = Inputs(source, owned=(source,), text=corpus.texts[0][:200])
    return turn_to(app, page)


def open_part(page, title, corpus=None, **query):
    """A tab or a part of one, once its work is done."""
    return finished(open_tab(open_page(page, corpus, **query), page, title))


def turn_to(app, page):
    app._page_hash = calc_hash(page)  # switch_page would go by the name of the page's file
    return checked(app.run())


def checked(app):
    assert not app.exception, "the page failed: the captured log says where"
    return app


def sent(app, field):
    """The data of each component on the page that has this field."""
    every = (json.loads(element.proto.json or "{}") for element in app.get("bidi_component"))
    return [data for data in every if field in data]


def markup(app):
    """All the HTML that our own views put on the page."""
    plain = [element.proto.body for element in app.get("html")]
    pictures = [data["html"] for data in sent(app, "html")]
    return "\n".join(part for part in plain + pictures if not part.startswith("<style>"))


def words(app):
    """That HTML as it reads."""
    spaced = re.sub(r"</(p|div|li|td|th|button|small)>", " ", markup(app))
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def press(app, label):
    return checked(labelled(app.button, label).click().run())


def undo(app):
    return checked(app.button(key="undo-button").click().run())


def type_text(app, text):
    return checked(labelled(app.text_input, "Your text").set_value(text).run())


def pick(app, picture, value):
    app.session_state[f"picked-{picture}"] = value
    return checked(app.run())


def open_tab(app, page, label):
    app.session_state.inputs.kept[f"{page}_tab"] = label
    return checked(app.run())


def finished(app):
    """The page once its jobs, and any that those lead to, have ended."""

    def jobs():
        held = app.session_state.shelf.jobs if "shelf" in app.session_state else {}
        return [job for _, job in held.values()]

    seen = []
    while new := [job for job in jobs() if job not in seen]:
        assert all(job.wait(120) for job in new)
        assert [job.error for job in new if "fault in the app" in (job.error or "")] == []
        seen += new
        checked(app.run())
    return app
