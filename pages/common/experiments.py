"""Try this: one click sets the real controls, and a computed note says what to notice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from nbcore.lazy import cached_property
from nbcore.model import Explanation
from pages.common.controls import locked
from pages.common.display import plain_errors, show
from pages.common.inputs import state
from pages.common.markup import Content, div, notice, p
from pages.common.pipeline import BeforeEdit, Pipeline, current

NO_POINT = "That experiment has nothing to show on your present text."


@dataclass(frozen=True)
class Moment:
    pipeline: Pipeline
    text: str

    @cached_property
    def why(self) -> Explanation:
        return self.pipeline.explain(self.text)


@dataclass(frozen=True)
class Experiment:
    label: str
    note: Callable[[Moment, Moment], Content]  # from before the click and after it
    settings: dict[str, Any] = field(default_factory=dict)
    rewrite: Callable[[Moment], str] | None = None  # gives the new text
    edit: Callable[[Pipeline], None] | None = None  # changes the corpus
    # Whether it can make its point. Asked whenever the page is drawn, so it must not train or
    # count anew, and keeps any search of the corpus in `Pipeline.cached`.
    needs: Callable[[Moment], object] = lambda _: True

    def is_offered(self, now: Moment) -> bool:
        is_news = any(
            getattr(now.pipeline.recipe, name) != new for name, new in self.settings.items()
        )
        if self.settings and not (is_news or self.rewrite or self.edit):
            return False
        try:
            return bool(self.needs(now))
        except InputError:  # the page itself says why there is no model
            return False


def on_a_found_text(
    label: str, note: Callable[[Moment, Moment], Content], find: Callable[[Moment], str | None]
) -> Experiment:
    """Offered if the corpus has the words for a text that makes the point."""
    return Experiment(label, note, rewrite=lambda now: find(now) or "", needs=find)


def try_this(*experiments: Experiment) -> None:
    """Call it outside the live parts of a page, so that it costs a keystroke nothing."""
    if locked():
        return
    label, before, after = st.session_state.get("experiment", (None, None, None))
    tried = next((one for one in experiments if one.label == label and after == _now()), None)
    now = _moment(*_now())
    offered = {one.label: one.is_offered(now) for one in experiments}
    if not tried and not any(offered.values()):
        return
    st.html(div(p("Try this", css="label"), css="nb try-this"))
    with st.container(horizontal=True, gap="xsmall"):
        for one in experiments:
            if offered[one.label] or one is tried:  # a note keeps its button
                spent = not offered[one.label]
                st.button(one.label, on_click=_run, args=(one,), size="small", disabled=spent)
    if tried:
        with plain_errors():
            show(notice(tried.note(_earlier(*before, now), now) if before else NO_POINT))


def _now() -> tuple[Any, ...]:
    mine = state.inputs()
    return mine.source, mine.recipe, mine.text


def _moment(source: Any, recipe: Any, text: str) -> Moment:
    return Moment(Pipeline(source, recipe), text)


def _earlier(source: Any, recipe: Any, text: str, now: Moment) -> Moment:
    """After an edit both hold out the same texts, or a new deal would pass for its effect."""
    if source.corpus == now.pipeline.corpus:
        return _moment(source, recipe, text)
    return Moment(BeforeEdit(source, recipe, now.pipeline), text)


def _run(experiment: Experiment) -> None:
    before = _now()
    with plain_errors():
        if experiment.is_offered(_moment(*before)):
            _apply(experiment)
            st.session_state.experiment = (experiment.label, before, _now())
        else:  # the text was typed after the button was drawn
            st.session_state.experiment = (experiment.label, None, before)
    st.rerun()


def _apply(experiment: Experiment) -> None:
    if experiment.edit:
        experiment.edit(current())
    if experiment.rewrite:
        state.set_text(experiment.rewrite(_moment(*_now())), suggested=state.inputs().suggested)
    state.change(**experiment.settings)
