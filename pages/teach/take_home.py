"""Take it home: the analysis in hand as a notebook, a script or a workbook, built on a click."""

from functools import partial

import streamlit as st

from nbcore.errors import InputError
from nbcore.export.notebook import NOTEBOOK, SCRIPT, download_name, to_code
from nbcore.export.workbook import WORKBOOK, require_size, to_workbook
from nbcore.model import Model
from pages.common import controls
from pages.common.display import live, show
from pages.common.downloads import download
from pages.common.inputs import state
from pages.common.markup import notice, p, small
from pages.common.pipeline import Pipeline, within_limit
from pages.common.server import tuning, workers
from pages.common.views.credits import credit
from pages.common.views.prediction import said
from pages.common.wording import value_name

ZIPPED_IN_A_SECOND = 5_000_000  # characters


def take_home(pipeline: Pipeline) -> None:
    # A download is built outside the session, so it holds the inputs and reads the text late.
    mine, source = state.inputs(), pipeline.source
    is_ours = source.kind == "sample" or source.origin
    about = f"Corpus: {source.title}" + (f". {credit(source)}" if is_ours else "")
    colours = {name: pipeline.palette.colour(name) for name in pipeline.model.classes}

    def model() -> Model:
        return pipeline.but().model  # a new pipeline, which does not outlive the download

    def code(name: str) -> bytes:
        slow = tuning.is_felt(source.corpus.characters / ZIPPED_IN_A_SECOND)
        return workers.call(to_code, name, model(), within_limit(mine.text), about, slow=slow)

    def workbook() -> bytes:
        return workers.call(to_workbook, model(), within_limit(mine.text), about, colours)

    show(p("Each file is made from this corpus, these settings and this text. None needs the app."))
    _text(pipeline)
    first, second, third = st.columns(3, border=True)
    notebook, script = (download_name(name, pipeline.corpus) for name in (NOTEBOOK, SCRIPT))
    zipped = " It comes in a zip, with the corpus beside it." * (notebook != NOTEBOOK)
    with first:
        download("Jupyter notebook", partial(code, NOTEBOOK), notebook, width="stretch")
        rebuilds = "Rebuilds the analysis with scikit-learn, NLTK and pandas, "
        show(small(rebuilds, "then checks its numbers against the app's.", zipped))
    with second:
        download("Python script", partial(code, SCRIPT), script, width="stretch")
        show(small("The same steps and the same check, as a plain Python file.", zipped))
    with third:
        download("Excel workbook", workbook, WORKBOOK, width="stretch")
        formulas = "Live formulas from the counts to the score. "
        show(small(formulas, "Change α or a count, and the verdict follows."))
        if not pipeline.recipe.kind.from_counts:
            chosen = value_name("classifier", pipeline.recipe.classifier)
            show(small(f"It shows multinomial Naive Bayes, not your model ({chosen})."))


@live
def _text(pipeline: Pipeline) -> None:
    """Typing redraws this alone, so a click straight after a keystroke finds its button."""
    why = pipeline.explain(controls.live_box())
    show(p("The app says: ", said(why, pipeline.palette)))
    try:
        require_size(why)
    except InputError as error:
        show(notice(str(error), kind="warning"))
