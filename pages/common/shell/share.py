"""The Share dialog: a link and a QR code that reopen the page as it is."""

import streamlit as st

from nbcore.serving import share
from nbcore.serving.network import is_loopback
from pages.common.controls import locked
from pages.common.display import component, plain_errors, show
from pages.common.downloads import corpus_downloads
from pages.common.inputs import links, state
from pages.common.markup import notice, p, small
from pages.common.server import classroom
from pages.common.views.share import contents, qr_code

COPIER = (
    '<div class="nb copier"><input readonly aria-label="The link">'
    '<button type="button">Copy link</button><span role="status"></span></div>'
)
TOO_LARGE = (
    "This corpus is too large to travel in a link. Send its file as well: "
    "whoever opens the link is asked for it."
)
ONLY_HERE = (
    "This address works on your computer, or on one that runs the app itself. "
    "To serve a room, start it with nblab --classroom."
)


def share_button() -> None:
    # A flag keeps the dialog open through reruns, as when work in the background ends.
    if st.button("Share", icon=":material/share:", disabled=bool(state.inputs().lost)):
        st.session_state.sharing = True
    if st.session_state.get("sharing"):
        _dialog()


@st.dialog("Share this page", width="medium", on_dismiss=lambda: st.session_state.pop("sharing", 0))
def _dialog() -> None:
    mine = state.inputs()
    words, code = st.columns([4, 3])
    summary = words.container()
    hide = words.toggle("Hide the controls", value=locked(), help="For a link that you hand out.")
    with plain_errors():
        link, payload = share.fitted(links.link_here(hide))
        url = share.url(address("copy"), mine.page, payload)
        with summary:
            title = st.session_state.pages[mine.page].title
            show(p("The link holds", css="label"), contents(link, title))
        with code:
            show(qr_code(url))
        if link.own and link.own.corpus is None:
            show(notice(TOO_LARGE, kind="warning"))
            with st.container(horizontal=True):
                corpus_downloads(mine.source.corpus)
        link_box("copy", url)


def link_box(key: str, url: str) -> None:
    """A link that begins with `address(key)`, and a button that copies it."""
    root = address(key)
    data = {"url": url, "page": state.inputs().page, "root": None if classroom.address() else root}
    component("copy", html=COPIER)(key=key, data=data, on_root_change=lambda: None)
    if is_loopback(root):
        show(small(classroom.NO_NETWORK if classroom.is_on() else ONLY_HERE))


def address(key: str) -> str:
    """The app's root, as those who get the link in the box of that key will reach it."""
    here = (st.context.url or "http://localhost:8501").rstrip("/")
    # In a frame, Streamlit gives the address of the page around it. Then copy.js corrects it.
    corrected = st.session_state.get(key, {}).get("root")
    return classroom.address() or corrected or here.removesuffix(f"/{state.inputs().page}")
