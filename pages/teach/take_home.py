"""Take it home: the analysis in hand as a notebook, a script or a workbook, built on a click."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from nbcore.errors import InputError
from nbcore.export.notebook import NOTEBOOK, SCRIPT, download_name, to_code
from nbcore.export.workbook import WORKBOOK, require_size, to_workbook
from pages.common import controls, held_answer
from pages.common.display import live, show
from pages.common.inputs import state
from pages.common.markup import notice, p, small
from pages.common.pipeline import Pipeline, within_limit
from pages.common.views.credits import credit
from pages.common.views.prediction import said
from pages.common.wording import value_name


def take_home(pipeline: Pipeline) -> None:
    # A download is built outside the session, so it holds the inputs and reads the text late.
    mine, model, source = state.inputs(), pipeline.model, pipeline.source
    is_ours = source.kind == "sample" or source.origin
    about = f"Corpus: {source.title}" + (f". {credit(source)}" if is_ours else "")
    colours = {name: pipeline.palette.colour(name) for name in model.classes}

    def code(name: str) -> bytes:
        return to_code(name, model, within_limit(mine.text), about)

    def workbook() -> bytes:
        return to_workbook(model, within_limit(mine.text), about, colours)

    show(p("Each file is made from this corpus, these settings and this text. None needs the app."))
    _text(pipeline)
    first, second, third = st.columns(3, border=True)
    notebook, script = (download_name(name, pipeline.corpus) for name in (NOTEBOOK, SCRIPT))
    zipped = " It comes in a zip, with the corpus beside it." * (notebook != NOTEBOOK)
    with first:
        _offer(
            "Jupyter notebook",
            notebook,
            partial(code, NOTEBOOK),
            "Rebuilds the analysis with scikit-learn, NLTK and pandas, then checks its numbers "
            f"against the app's.{zipped}",
        )
    with second:
        same = f"The same steps and the same check, as a plain Python file.{zipped}"
        _offer("Python script", script, partial(code, SCRIPT), same)
    with third:
        _offer(
            "Excel workbook",
            WORKBOOK,
            workbook,
            "Live formulas from the counts to the score. Change α or a count, and the verdict "
            "follows.",
        )
        if not pipeline.recipe.kind.from_counts:
            chosen = value_name("classifier", pipeline.recipe.classifier)
            show(small(f"It shows multinomial Naive Bayes, not your classifier ({chosen})."))


@live
def _text(pipeline: Pipeline) -> None:
    """Typing redraws this alone, so a click straight after a keystroke finds its button."""
    why = pipeline.explain(controls.live_box())
    if not held_answer.is_held():
        show(p("The app says: ", said(why, pipeline.palette)))
    try:
        require_size(why)
    except InputError as error:
        show(notice(str(error), kind="warning"))


def _offer(label: str, name: str, build: Callable[[], bytes], about: str) -> None:
    icon = ":material/download:"
    st.download_button(label, build, name, on_click="ignore", icon=icon, width="stretch")
    show(small(about))
