"""Try this: one click sets the real controls, and a computed note says what to notice."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from nbcore.ui import state
from nbcore.ui.controls import locked
from nbcore.ui.display import plain_errors, show
from nbcore.ui.lab import Lab, current
from nbcore.ui.markup import Content, div, notice, p

UNDO = ":material/undo:"


@dataclass(frozen=True)
class Moment:
    lab: Lab
    text: str


@dataclass(frozen=True)
class Experiment:
    label: str
    note: Callable[[Moment, Moment], Content]  # from before the click and after it
    settings: dict[str, Any] = field(default_factory=dict)
    rewrite: Callable[[Moment], str] | None = None  # gives the new text
    edit: Callable[[Lab], None] | None = None  # changes the corpus


def try_this(*experiments: Experiment) -> None:
    if locked():
        return
    st.html(div(p("Try this", css="label"), css="nb try-this"))
    aside = _set_aside()
    with st.container(horizontal=True, gap="xsmall"):
        for experiment in experiments:
            if aside and aside["by"] == experiment.label:
                st.button("Back to my text", on_click=_put_back, icon=UNDO, size="small")
            else:
                st.button(experiment.label, on_click=_run, args=(experiment,), size="small")
    label, before, after = st.session_state.get("experiment", (None, None, None))
    for experiment in experiments:
        if experiment.label == label and after == _now():
            with plain_errors():
                moments = (Moment(Lab(*inputs), text) for *inputs, text in (before, after))
                show(notice(experiment.note(*moments)))


def _now() -> tuple[Any, ...]:
    mine = state.inputs()
    return mine.source, mine.recipe, mine.text


def _set_aside() -> dict[str, str] | None:
    """The user's own text, for as long as an experiment's text stands in its place."""
    mine = state.inputs()
    aside = mine.kept.get("set_aside")
    return aside if aside and aside["for"] == mine.text else None


def _rewrite(text: str, by: str) -> None:
    mine, aside = state.inputs(), _set_aside()
    own = aside["text"] if aside else "" if mine.suggested else mine.text
    mine.kept["set_aside"] = {"text": own, "for": text, "by": by} if own.strip() else None
    state.set_text(text, suggested=mine.suggested)


def _put_back() -> None:
    if aside := state.inputs().kept.pop("set_aside", None):
        state.set_text(aside["text"])
    st.rerun()


def _run(experiment: Experiment) -> None:
    before = _now()
    with plain_errors():
        if experiment.edit:
            experiment.edit(current())
        if experiment.rewrite:
            _rewrite(experiment.rewrite(Moment(current(), state.inputs().text)), experiment.label)
        state.change(**experiment.settings)
        st.session_state.experiment = (experiment.label, before, _now())
    st.rerun()
