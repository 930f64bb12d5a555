"""The code that runs, beside the formula that it implements."""

import inspect
from textwrap import dedent
from typing import Any

import streamlit as st

from nbcore import bayes
from nbcore.classifiers import TRAINERS, baselines, variants
from nbcore.export.notebook import scikit_learn_lines
from nbcore.model import Model
from pages.common.display import show
from pages.common.markup import p, small
from pages.common.numbers import plural
from pages.common.pipeline import Pipeline

Formula = tuple[str, list[Any]]  # in LaTeX, and the functions behind it

PRIOR: Formula = (r"P(c) = \frac{\mathrm{texts}(c)}{\mathrm{texts}}", [bayes.priors])
PRIOR_BY_HAND: Formula = (r"P(c) = \text{set by you}", [bayes.class_priors])
LINEAR = r"s(c) = \mathrm{bias}(c) + \sum_w x_w\,\mathrm{weight}(w, c)"
SCORE: Formula = (r"s(c) = \ln P(c) + \sum_w x_w \ln P(w \mid c)", [bayes.Linear.word_scores])
POSTERIOR: Formula = (r"P(c \mid x) = \frac{e^{s(c)}}{\sum_k e^{s(k)}}", [bayes.posteriors])
LIKELIHOODS: dict[str, Formula] = {
    "multinomial": (
        r"P(w \mid c) = \frac{\mathrm{count}(w, c) + \alpha}{N_c + \alpha\,|V|}",
        [bayes.Fractions, bayes.likelihoods, bayes.multinomial],
    ),
    "bernoulli": (
        r"P(w \mid c) = \frac{\mathrm{texts}(w, c) + \alpha}{\mathrm{texts}(c) + 2\alpha}",
        [bayes.Fractions, variants.bernoulli],
    ),
    "complement": (
        r"\mathrm{weight}(w, c) = -\ln\frac{\mathrm{count}(w, \bar c) + \alpha}"
        r"{N_{\bar c} + \alpha\,|V|}",
        [bayes.likelihoods, variants.complement],
    ),
    "gaussian": (
        r"p(x \mid c) = \frac{1}{\sqrt{2\pi\sigma^2}}\,e^{-(x - \mu)^2 / 2\sigma^2}",
        [variants.gaussian, variants.log_bell],
    ),
}


def source_code(pipeline: Pipeline) -> None:
    model = pipeline.model
    for formula, functions in _formulas(model):
        left, right = st.columns([1, 2], vertical_alignment="center")
        left.latex(formula)
        right.code(
            "\n\n".join(dedent(inspect.getsource(one)) for one in functions), wrap_lines=True
        )
    show(
        p("The same in scikit-learn, with your settings", css="label"),
        small(
            f"Given the {plural(len(model.features.rows), 'training text')}, their labels and a "
            "sentence, these lines give the app's numbers; its tokenizer comes first. The script "
            "under Teach, Take it home, is these lines with the texts."
        ),
    )
    st.code(scikit_learn_lines(model), wrap_lines=True)
    whole = st.expander("All of bayes.py and its variants", on_change="rerun")
    if whole.open:
        whole.code("\n\n".join(map(inspect.getsource, (bayes, variants))), wrap_lines=True)


def _formulas(model: Model) -> list[Formula]:
    name, kind = model.recipe.classifier, model.recipe.kind
    if not kind.naive_bayes:
        trainer = baselines.nltk_classifier if kind.by_nltk else TRAINERS[name]
        learnt: Formula = (LINEAR, [trainer, bayes.Linear.word_scores])
        return [learnt] if model.is_margin else [learnt, POSTERIOR]
    prior = PRIOR if model.recipe.prior is None else PRIOR_BY_HAND
    score = [SCORE] * (kind.counts == "tokens")
    return [*[prior] * model.has_prior, LIKELIHOODS[name], *score, POSTERIOR]
