"""The Python API beside scikit-learn, NLTK, pandas and LIME."""

import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from threading import Event, Thread
from typing import Any

import numpy as np
import psutil

from benchmarks.corpora import Corpora, as_csv
from benchmarks.timing import faster, header, row, seconds, written
from nbcore import Corpus, Recipe, cross_validate, read_corpus, train, vader
from nbcore.evaluate.cross_validation import ALPHAS, leave_one_out, sweep_alpha
from nbcore.splitting import fold_numbers
from nbcore.tokens import tokenize

SENTENCE = "the acting was wonderful but the story is slow and far too long"
RECIPES = {
    "Words": Recipe(),
    "With bigrams": Recipe(ngram_range=(1, 2)),
    "Porter stems": Recipe(stemming="porter"),
}
HAN = r"[\u4e00-\u9fff]|[^\W\u4e00-\u9fff]+"  # a token for each character, as we make
ON_SPACES = Recipe(tokenizer="whitespace")  # tokens that both sides can make exactly alike


def pipeline(**vectorizer: Any) -> Any:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.pipeline import make_pipeline

    return make_pipeline(CountVectorizer(**vectorizer), MultinomialNB())


def usual_peer(recipe: Recipe, **tokens: str) -> Any:
    """What a user would write instead. It keeps its own tokenizer, which is quicker than ours."""
    from nltk.stem import PorterStemmer

    if recipe.stemming == "none":
        return pipeline(ngram_range=recipe.ngram_range, **tokens)
    cut, stem = pipeline(**tokens)[0].build_analyzer(), PorterStemmer().stem
    return pipeline(analyzer=lambda text: [stem(word) for word in cut(text)])


def check_same_answers(corpus: Corpus, recipe: Recipe) -> None:
    """Given our tokens, the peer must give our probabilities."""
    from nbcore.bayes import posteriors

    part, cut = (
        corpus.subset(range(0, len(corpus), 1 + len(corpus) // 300)),
        partial(tokenize, recipe=recipe),
    )
    peer = pipeline(
        tokenizer=cut, token_pattern=None, lowercase=False, ngram_range=recipe.ngram_range
    )
    expected = peer.fit(part.texts, part.labels).predict_proba(corpus.texts[:50])
    ours = posteriors(train(part, recipe).scores(corpus.texts[:50]))
    np.testing.assert_allclose(ours, expected, atol=1e-9)


def training(corpora: Corpora) -> None:
    header("Texts to a first prediction", *RECIPES)
    cases = {f"{n:,} short": partial(corpora.short, n) for n in (1000, 10_000, 100_000)}
    cases |= {f"{n:,} long": partial(corpora.long, n) for n in (1000, 10_000)}
    for name in ("news_headlines", "rated_tweets"):
        cases[name] = partial(corpora.real, name)
    for name, load in cases.items():
        row(name, *(_train_both(load(), recipe) for recipe in RECIPES.values()))
    chinese = corpora.real("topics_chinese")
    row("topics_chinese", *(_train_both(chinese, r, token_pattern=HAN) for r in RECIPES.values()))


def _train_both(corpus: Corpus, recipe: Recipe, **tokens: str) -> str:
    check_same_answers(corpus, recipe)
    texts, labels = corpus.texts, corpus.labels
    ours = seconds(lambda: train(Corpus(texts, labels), recipe).explain(SENTENCE))
    peer = partial(usual_peer, recipe, **tokens)
    return faster(ours, seconds(lambda: peer().fit(texts, labels).predict([SENTENCE])))


def _accuracy_without_ties(estimator: Any, texts: list[str], labels: list[str]) -> float:
    """A tie is no verdict for us, where scikit-learn would name the first class."""
    scores = estimator[-1].predict_joint_log_proba(estimator[0].transform(texts))
    tied = np.isclose(scores, scores.max(axis=1, keepdims=True), rtol=0, atol=1e-11).sum(axis=1) > 1
    return float(np.mean((estimator.classes_[scores.argmax(axis=1)] == labels) & ~tied))


def alpha_sweep(corpora: Corpora) -> None:
    header("Ten values of α, 10 folds", "Faster than GridSearchCV")
    row("1,000 short", _sweep_both(corpora.short(1000)))
    row("10,000 short", _sweep_both(corpora.short(10_000)))
    row("1,000 long", _sweep_both(corpora.long(1000)))
    row("rated_tweets", _sweep_both(corpora.real("rated_tweets")))


def _sweep_both(corpus: Corpus) -> str:
    from sklearn.model_selection import GridSearchCV, PredefinedSplit

    search = GridSearchCV(
        pipeline(token_pattern=r"\S+"),
        {"multinomialnb__alpha": ALPHAS},
        cv=PredefinedSplit(fold_numbers(corpus, 10, 0)),
        scoring=_accuracy_without_ties,
        n_jobs=2,
        refit=False,
    )
    theirs = seconds(lambda: search.fit(list(corpus.texts), np.array(corpus.labels)))
    scores = [
        np.mean([fold.value for fold in result.folds])
        for result in sweep_alpha(corpus, ON_SPACES).values()
    ]
    np.testing.assert_allclose(scores, search.cv_results_["mean_test_score"], atol=1e-12)
    return faster(
        seconds(lambda: sweep_alpha(Corpus(corpus.texts, corpus.labels), ON_SPACES)), theirs
    )


def explanation(corpora: Corpora) -> None:
    from lime.lime_text import LimeTextExplainer

    corpus = corpora.short(10_000)
    model, peer = train(corpus, ON_SPACES), pipeline(token_pattern=r"\S+")
    peer.fit(corpus.texts, corpus.labels)
    header("One explanation", "Faster than LIME")
    for name, text in {"A sentence": SENTENCE, "A long review": corpora.long(1).texts[0]}.items():
        ours = partial(lambda text: list(model.explain(text).probabilities.values()), text)
        np.testing.assert_allclose(ours(), peer.predict_proba([text])[0], atol=1e-9)
        lime = partial(LimeTextExplainer(random_state=0).explain_instance, text, peer.predict_proba)
        row(name, faster(seconds(ours, 50), seconds(lime)))


def _alone(work: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def _measured(work: Callable[[], object]) -> tuple[float, float, float]:
    """Seconds, the most bytes added to this process meanwhile, and its peak in all."""
    process, done = psutil.Process(), Event()
    sizes = [process.memory_info().rss]

    def sample() -> None:
        while not done.wait(0.002):
            sizes.append(process.memory_info().rss)

    Thread(target=sample, daemon=True).start()
    start = time.perf_counter()
    result = work()
    taken = time.perf_counter() - start
    sizes.append(process.memory_info().rss)
    done.set()
    del result
    return taken, max(sizes) - sizes[0], max(sizes)


def _training_cost(corpus: Corpus, recipe: Recipe) -> tuple[float, float]:
    train(corpus.subset(range(20)), recipe)
    _, added, _ = _measured(lambda: train(corpus, recipe))
    return seconds(lambda: train(corpus, recipe)), added


def scaling(corpora: Corpora) -> None:
    header("Ten times the data", "Time", "Memory")
    for name, load, texts in (("short", corpora.short, 10_000), ("long", corpora.long, 5000)):
        for kind in ("Words", "With bigrams"):
            small, large = (
                _alone(_training_cost, load(n), RECIPES[kind]) for n in (texts, texts * 10)
            )
            row(
                f"{texts:,} → {texts * 10:,} {name}, {kind.lower()}",
                f"{large[0] / small[0]:.1f}× ({written(large[0])})",
                f"{large[1] / small[1]:.1f}× ({large[1] / 1e6:,.0f} MB)",
            )


def _our_first_prediction(path: Path) -> tuple[float, float, float]:
    return _measured(lambda: train(read_corpus(path)).predict([SENTENCE]))


def _their_first_prediction(path: Path) -> tuple[float, float, float]:
    import pandas as pd

    peer = pipeline()

    def work() -> object:
        table = pd.read_csv(path)
        return peer.fit(table["text"], table["label"]).predict([SENTENCE])

    return _measured(work)


def file_to_prediction(corpora: Corpora) -> None:
    header("File to first prediction", "Faster than pandas and scikit-learn", "Our peak memory")
    for name, corpus in {
        "50,000 long": corpora.long(50_000),
        "10,000 short": corpora.short(10_000),
    }.items():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "reviews.csv")
            size = path.write_bytes(as_csv(corpus))
            ours, theirs = (
                _alone(_our_first_prediction, path),
                _alone(_their_first_prediction, path),
            )
        row(f"{name}, {size / 1e6:.0f} MB", faster(ours[0], theirs[0]), f"{ours[2] / 1e6:,.0f} MB")


def other_features(corpora: Corpora) -> None:
    from sklearn.model_selection import LeaveOneOut, cross_val_score
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    corpus, few = corpora.short(10_000), corpora.short(300)
    model, peer = train(corpus), pipeline().fit(corpus.texts, corpus.labels)
    essay, library = " ".join(corpus.texts[:500]), SentimentIntensityAnalyzer()
    cases = {
        ("Classify 10,000 texts", "Pipeline.predict"): (
            lambda: model.predict(corpus.texts),
            lambda: peer.predict(corpus.texts),
        ),
        ("10 folds, 10,000 texts", "cross_val_score, both cores"): (
            lambda: cross_validate(corpus),
            lambda: cross_val_score(pipeline(), corpus.texts, corpus.labels, cv=10, n_jobs=2),
        ),
        ("Leave-one-out, 300 texts", "cross_val_score, both cores"): (
            lambda: leave_one_out(few),
            lambda: cross_val_score(pipeline(), few.texts, few.labels, cv=LeaveOneOut(), n_jobs=2),
        ),
        ("VADER, 10,000 words", "the library on the whole text"): (
            lambda: vader.score(essay),
            lambda: library.polarity_scores(essay),
        ),
    }
    header("Work", "Beside", "Faster")
    for names, (ours, theirs) in cases.items():
        row(*names, faster(seconds(ours), seconds(theirs)))
