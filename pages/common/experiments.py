"""Try this: one click sets the real controls, and a computed note says what to notice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from nbcore.errors import InputError
from nbcore.lazy import cached_property
from nbcore.model import Explanation
from pages.common import held_answer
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
    if locked() or held_answer.is_held():  # what is offered, and the notes, tell of the verdict
        return
    label, before, after = st.session_state.get("experiment", (None, None, None))
    now = _now()
    tried = next((one for one in experiments if one.label == label and after == now), None)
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
            show(notice(tried.note(_beside(before, now), now) if before else NO_POINT))


def _now() -> Moment:
    """Nothing of it is worked out yet, so keeping it keeps no model alive."""
    return Moment(current(), state.inputs().text)


def _beside(before: Moment, now: Moment) -> Moment:
    """After an edit both hold out the same texts, or a new deal would pass for its effect."""
    old = before.pipeline.source, before.pipeline.recipe
    is_edit = before.pipeline.corpus != now.pipeline.corpus
    return Moment(BeforeEdit(*old, now.pipeline) if is_edit else Pipeline(*old), before.text)


def _run(experiment: Experiment) -> None:
    with plain_errors():
        # The text may have been typed after the button was drawn.
        before = _now() if experiment.is_offered(_now()) else None
        if before:
            _apply(experiment)
        st.session_state.experiment = (experiment.label, before, _now())
    st.rerun()


def _apply(experiment: Experiment) -> None:
    if experiment.edit:
        experiment.edit(current())
    if experiment.rewrite:
        state.set_text(experiment.rewrite(_now()), suggested=state.inputs().suggested)
    state.change(**experiment.settings)
