"""Opening the link that a page was reached by, and making one for the page in hand."""

from dataclasses import replace

import streamlit as st

from nbcore.errors import InputError
from nbcore.exercises import homework
from nbcore.serving import share
from nbcore.serving.link import Link, Named, read_link
from nbcore.sources.loading import LoadProgress, load_public
from nbcore.sources.public_corpora import PUBLIC_CORPORA
from pages.common import held_answer, tabs
from pages.common.inputs import browser_storage, edits, held_once, loading, state
from pages.common.inputs.state import Source
from pages.common.markup import Content, b, quote

OTHER_TEXTS = (
    "These texts or labels differ from those that the link was made with, so your numbers may too."
)


def open_link() -> None:
    """Take the inputs of the link in the address, once: requests on their way still carry it.

    What follows the # of a shared link comes with the tab's memory, as `payload`.
    """
    session, query = st.session_state, st.query_params.to_dict()
    payload = session.pop("payload", None)
    if payload is None and (share.MARK in query or query == session.get("opened")):
        return
    if homework.PARAMETER in query and not browser_storage.tab().recalled:
        return  # it adds to what the tab has kept
    try:
        if homework.PARAMETER in query:
            kinds = homework.read_homework(query[homework.PARAMETER])
            state.inputs().kept.update(practice_homework=kinds, stage=False)
            tabs.turn_to("practice", None)
            session.opened = query
        link = read_link(query) if payload is None else share.unpack(payload)
    except InputError as error:
        session.problem = f"This link could not be opened, so it was not used. {error}"
        session.opened = query
        return
    if link is not None:
        session.opened = query
        _open(link)


def clear_address() -> None:
    """So that a reload keeps what the user did since. Call it once the tab has the inputs."""
    query = st.query_params.to_dict()
    if query and (share.MARK in query or query == st.session_state.get("opened")):
        st.query_params.clear()


def link_here(locked: bool) -> Link:
    mine = state.inputs()
    source, kind = mine.source, mine.source.kind
    own = Named(source.name, source.corpus.digest, source.corpus)
    return Link(
        source.name if kind == "sample" else None,
        mine.recipe,
        mine.text,
        public=source.origin if kind == "public" else None,
        own=own if kind in ("typed", "upload", "project") else None,
        positive=source.positive,
        negative=source.negative,
        origin=source.origin if kind == "typed" else None,
        tab=tabs.place(),
        locked=locked,
        hold=held_answer.is_on(),
    )


def _open(link: Link) -> None:
    mine = state.inputs()
    asked = mine.page, link.tab or ""
    mine.page, tab = tabs.MOVED.get(asked, asked)
    tabs.turn_to(mine.page, tab or None)
    loading.expect(None)
    mine.from_link = True
    mine.kept.update(locked=link.locked, awaited=None, stage=False)
    held_answer.turn(link.hold)
    if link.projector is not None:
        mine.kept["projector"] = link.projector
    with state.keeping_owned():
        if link.sample:
            state.use(_as_told(state.sample(link.sample), link.positive, link.negative))
        elif link.public:
            _open_public(link.public, link)
        elif link.own:
            _open_own(link.own, link)
    state.set_scene(None, link.recipe, link.text)
    if mine.page != asked[0]:
        state.go_to(mine.page)


def _as_told(source: Source, positive: str | None, negative: str | None) -> Source:
    if (positive or negative) and {positive, negative} <= {None, *source.corpus.classes}:
        return replace(source, positive=positive, negative=negative)
    return source


def _open_own(own: Named, link: Link) -> None:
    mine = state.inputs()
    source = next((each for each in mine.owned if each.corpus.digest == own.digest), None)
    if source is None and own.corpus is not None:
        source = replace(edits.as_own(held_once.corpus(own.corpus), own.name), origin=link.origin)
    if source:
        state.use(_as_told(source, link.positive, link.negative))
    else:
        _await(own.name, link, digest=own.digest)


def _open_public(key: str, link: Link) -> None:
    """From this computer's disk only: a link must not start a download."""
    public = PUBLIC_CORPORA[key]

    def receive(step: LoadProgress) -> None:
        assert step.corpus
        loading.adopt(Source(step.corpus, public.title, "public", origin=key), step)

    _await(public.title, link, public=key)
    if public.is_on_disk:
        arguments = key, False, link.recipe
        loading.expect(loading.Arrival(load_public, arguments, receive, "The link needs a corpus."))


def _await(name: str, link: Link, **which: str) -> None:
    mine = state.inputs()
    told = [link.positive, link.negative]
    mine.lost, mine.kept["awaited"] = name, {"page": mine.page, "told": told, **which}
    tabs.turn_to("data", "Public corpora" if "public" in which else "File")


def what_is_awaited() -> Content:
    """Why the page cannot be shown yet, if a link is the reason."""
    mine = state.inputs()
    if not mine.lost or not (awaited := mine.kept.get("awaited")):
        return None
    name = b(quote(mine.lost))
    if st.session_state.get("arrival"):
        return ["This link needs ", name, "."]
    if "public" in awaited:
        return ["This link needs the public corpus ", name, ". Get it on the Data page."]
    ask = ", which was too large to travel in it. Ask the sender for the file, and open it on"
    return ["This link needs ", name, ask, " the Data page. The settings and sentence are ready."]


def welcome_awaited() -> None:
    """Once the corpus that a link needs has come, go on to the link's page."""
    mine = state.inputs()
    if mine.lost or not (awaited := mine.kept.get("awaited")):
        return
    mine.kept["awaited"], source = None, mine.source
    is_public = source.kind == "public" and source.origin == awaited.get("public")
    if is_public or source.corpus.digest == awaited.get("digest"):
        state.use(_as_told(source, *awaited["told"]))
        if awaited["page"] != mine.page:
            state.go_to(awaited["page"])
    elif source.kind == "upload":
        st.session_state.problem = OTHER_TEXTS
