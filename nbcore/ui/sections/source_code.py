"""The code that runs, beside the formula that it implements."""

import inspect
from typing import Any

import streamlit as st

from nbcore import bayes
from nbcore.recipe import Recipe
from nbcore.ui.display import show
from nbcore.ui.markup import small

Step = tuple[str, list[Any]]  # a formula, and the functions behind it

PRIOR: Step = (r"P(c) = \frac{\mathrm{texts}(c)}{\mathrm{texts}}", [bayes.priors])
SCORE: Step = (r"s(c) = \ln P(c) + \sum_w x_w \ln P(w \mid c)", [bayes.Linear.word_scores])
POSTERIOR: Step = (r"P(c \mid x) = \frac{e^{s(c)}}{\sum_k e^{s(k)}}", [bayes.posteriors])
LIKELIHOODS: dict[str, Step] = {
    "multinomial": (
        r"P(w \mid c) = \frac{\mathrm{count}(w, c) + \alpha}{N_c + \alpha\,|V|}",
        [bayes.Fractions, bayes.likelihoods, bayes.multinomial],
    ),
    "bernoulli": (
        r"P(w \mid c) = \frac{\mathrm{texts}(w, c) + \alpha}{\mathrm{texts}(c) + 2\alpha}",
        [bayes.Fractions, bayes.bernoulli],
    ),
    "complement": (
        r"\mathrm{weight}(w, c) = -\ln\frac{\mathrm{count}(w, \bar c) + \alpha}"
        r"{N_{\bar c} + \alpha\,|V|}",
        [bayes.likelihoods, bayes.complement],
    ),
    "gaussian": (
        r"p(x \mid c) = \frac{1}{\sqrt{2\pi\sigma^2}}\,e^{-(x - \mu)^2 / 2\sigma^2}",
        [bayes.gaussian, bayes.log_bell],
    ),
}


def source_code(recipe: Recipe) -> None:
    kind = recipe.classifier if recipe.classifier in LIKELIHOODS else "multinomial"
    steps = [PRIOR, LIKELIHOODS[kind], *[SCORE] * (kind == "multinomial"), POSTERIOR]
    for formula, functions in steps:
        left, right = st.columns([1, 2], vertical_alignment="center")
        left.latex(formula)
        right.code("\n\n".join(map(inspect.getsource, functions)), wrap_lines=True)
    show(small("The same in scikit-learn, whose own tokenizer drops one-letter words and emoji:"))
    st.code(scikit_learn_lines(recipe, kind))
    whole = st.expander("All of bayes.py", on_change="rerun")
    if whole.open:
        whole.code(inspect.getsource(bayes), wrap_lines=True)


def scikit_learn_lines(recipe: Recipe, kind: str) -> str:
    estimator = f"{kind.title()}NB"
    vectorizer = "TfidfVectorizer" if recipe.weighting == "tfidf" else "CountVectorizer"
    shared = ("lowercase", "ngram_range", "min_df", "max_df", "max_features")
    options = [f"{name}={value!r}" for name, value in recipe.changes().items() if name in shared]
    options += ["binary=True"] * (recipe.weighting == "binary")
    dense = ".toarray()" * (kind == "gaussian")
    return (
        f"from sklearn.feature_extraction.text import {vectorizer}\n"
        f"from sklearn.naive_bayes import {estimator}\n\n"
        f"vectorizer = {vectorizer}({', '.join(options)})\n"
        f"model = {estimator}({'' if dense else f'alpha={recipe.alpha:g}'})\n"
        f"model.fit(vectorizer.fit_transform(texts){dense}, labels)\n"
        f"model.predict_proba(vectorizer.transform([sentence]){dense})"
    )
