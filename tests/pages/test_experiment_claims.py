"""Each "Try this" note against numbers worked out apart, on every sample and a long text."""

import html
import math
import re
from dataclasses import dataclass

import numpy as np
import pytest

from nbcore import Corpus, Recipe, load_sample
from nbcore.evaluate.metrics import Share
from nbcore.questions.inspection import word_counts
from nbcore.samples import SAMPLES
from nbcore.splitting import hold_out
from nbcore.tokens import ngrams, tokenize
from pages.common.experiments import Moment
from pages.common.inputs import state
from pages.common.markup import join
from pages.common.model_names import name_of
from pages.common.numbers import from_log, from_log_odds, number, percent, signed
from pages.common.pipeline import MAX_TEXT, Pipeline
from pages.evaluate import experiments as on_evaluate
from pages.features import experiments as on_features
from pages.naive import experiments as on_naive
from pages.naive import zero_experiments
from pages.predict import experiments as on_predict
from pages.tokens import experiments as on_tokens
from pages.training import experiments as on_training
from tests.support.apps import finished, markup, open_page, open_part, press, words
from tests.support.models import trained_apart

SMALL = {"tiny", "slp3", "iir"}
SETTINGS = [
    {"classifier": "bernoulli"},
    {"classifier": "complement", "alpha": 0},
    {"classifier": "gaussian"},
    {"classifier": "logistic", "weighting": "tfidf"},
    {"stemming": "porter", "negation": True, "ngram_range": (1, 2)},
]


@dataclass(frozen=True)
class Side:
    """Before or after a click, by the public functions alone."""

    name: str
    recipe: Recipe
    text: str

    def but(self, text=None, **settings):
        return Side(self.name, self.recipe.but(**settings), self.text if text is None else text)

    @property
    def model(self):
        return trained_apart(load_sample(self.name), self.recipe)

    @property
    def why(self):
        return self.model.explain(self.text)

    @property
    def said(self):
        why = self.why
        return f"{percent(why.probabilities[why.label])} {why.label}" if why.label else "no verdict"

    def part(self, name):
        corpus = load_sample(self.name)
        return corpus.subset(getattr(hold_out(corpus, self.recipe.seed), name))

    def right(self, part="test", label=None):
        texts = self.part(part)
        pairs = zip(self.model.predict(texts.texts), texts.labels, strict=True)
        marks = [said == true for said, true in pairs if label in (None, true)]
        return Share(sum(marks), len(marks))

    def holders(self, term):
        """The labels of the training texts that have it."""
        texts = self.part("train")
        rows = zip(texts.texts, texts.labels, strict=True)
        return [c for text, c in rows if term in ngrams(tokenize(text, self.recipe), self.recipe)]


def went(was, now):
    return f"stays at {now}." if was == now else f"goes from {was} to {now}."


def verdicts(note, was, now):
    assert f"The verdict {went(was.said, now.said)}" in note


def moves(note, was, now):
    assert went(percent(was.value), percent(now.value)) in note


def messy(note, was, now):
    stuck = re.search("would count (.*) as words", note)[1].split()
    assert stuck
    assert set(stuck) <= set(tokenize(now.text, now.recipe.but(tokenizer="whitespace")))
    assert not set(stuck) & set(tokenize(now.text, now.recipe))


def stop_list(note, was, now):
    assert "also removes not. Left: " + " ".join(tokenize(now.text, now.recipe)) in note


def smaller_vocabulary(note, was, now):
    sizes = [len(side.model.vocabulary) for side in (was, now)]
    assert sizes[1] < sizes[0]
    assert f"goes from {sizes[0]:,} terms to {sizes[1]:,} term{'s' * (sizes[1] != 1)}." in note


def shuffled(note, was, now):
    assert now.text.split() != was.text.split()
    assert sorted(now.text.split()) == sorted(was.text.split())
    verdicts(note, was, now)
    assert "holds the same numbers" not in note or was.said == now.said


def lowest_idf(note, was, now):
    term, texts = note.split(" is in ")[0], len(now.part("train"))
    held, idf = len(now.holders(term)), now.model.features.idf
    assert f"{held:,} of {texts:,} texts, so it has the lowest IDF" in note
    assert math.log(texts / held) == pytest.approx(idf.min())
    assert idf.min() < idf.max()
    assert f"{number(idf.min())}; the rarest words have {number(idf.max())}" in note


def no_smoothing(note, was, now):
    zeros = int((now.model.fractions.values == 0).sum())
    assert zeros
    assert note.startswith(f"{zeros:,} of the {word_counts(now.model).size:,} counts")
    assert f"Your sentence: {now.said}" in note


def flattened(note, was, now):
    term = re.search("word, (.*), goes", note)[1]
    ratios = [
        np.log(np.divide(*side.model.fractions.values[:2, side.model.vocabulary.index(term)]))
        for side in (now.but(alpha=was.recipe.alpha), now)
        if side.recipe.alpha
    ]
    assert f" to {signed(ratios[-1])}. The more" in note
    assert len(ratios) == 1 or abs(ratios[1]) < abs(ratios[0])
    assert len(ratios) == 1 or f"goes from {signed(ratios[0])}" in note
    verdicts(note, was, now)


def five_times(note, was, now):
    assert now.text.split() == was.text.split() * 5
    verdicts(note, was, now)
    unmoved = np.allclose(np.diff(was.why.scores), np.diff(now.why.scores), rtol=0, atol=5e-4)
    assert ("a repeat adds nothing" in note) == unmoved


def unknown_and_unseen(note, was, now):
    term, lacking = re.search(r"dropped. (.*) is known, but (\w+) never", note).groups()
    assert "zyzzyva" in now.why.unknown
    assert now.holders(term)
    assert lacking not in now.holders(term)
    first, second = now.why.word_scores[now.why.ranking[:2], 0]
    assert note.replace("−", "+").endswith(f"pulls by {signed(abs(first - second))}.")


def nothing(note, was, now):
    assert now.text == ""
    assert f"largest prior is {percent(max(now.model.priors.values()))}" in note
    assert f"no words at all: {now.said}" in note


def not_happy(note, was, now):
    for word in ("happy", "not"):
        scores = now.but(word).why.word_scores[:, 0]
        towards = re.search(f"{word} pulls [0-9.,× ⁰-⁹¹²³∞]+ towards (\\w+)", note)[1]
        assert towards == now.model.classes[scores.argmax()]
    assert f"The verdict: {now.said}" in note
    if now.why.label and np.isfinite(now.why.scores).all():
        written = re.search(r"Together: (.*)\. The", note)[1].replace("−", "-").replace(",", "")
        *parts, total = map(float, re.findall(r"-?[\d.]+", written.replace(" ", "")))
        assert sum(parts) == pytest.approx(total, abs=1e-4)
        assert abs(total) == pytest.approx(np.ptp(now.why.scores), abs=0.06)
        assert "(rounding)" not in note or abs(parts[-1]) < 0.2


def bigrams(note, was, now):
    assert set(now.model.vocabulary) - set(was.model.vocabulary) or was.recipe.negation
    verdicts(note, was, now)
    known, unknown = (sum(" " in t for t in terms) for terms in (now.why.terms, now.why.unknown))
    met = f"met {known:,} of your text's {known + unknown:,} "
    assert (met if known + unknown else "Your text has no ") in note
    if now.name not in SMALL:
        moves(note, was.right(), now.right())


def opposites(note, was, now):
    assert len(now.why.terms) >= 2
    assert note == f"“Good not bad”: {now.said}. “Bad not good”: {now.but('bad not good').said}."


def linked(note, was, now):
    first = now.but(now.text.split()[0])
    assert f"alone: {first.said}. With the rest: {now.said}" in note
    winner, rival = now.why.ranking[:2]
    assert (now.why.word_scores[winner] > now.why.word_scores[rival]).all()
    assert (
        now.recipe.changes()
        or now.why.probabilities[now.why.label] > first.why.probabilities[now.why.label]
    )


def once(note, was, now):
    five = " ".join([was.text] * 5)
    assert went(was.but(five).said, now.but(five).said) in note
    assert not np.allclose(was.but(five).why.scores, was.why.scores)


def alphas(now):
    smoothed = now.but(classifier="multinomial", alpha=now.recipe.alpha or 1)
    return smoothed.but(alpha=0), smoothed


def one_veto(note, was, now):
    bare, smoothed = alphas(now)
    *friends, veto = now.text.split()
    out = [name for name, score in bare.why.log_scores.items() if score == -math.inf]
    assert out == [smoothed.why.label]
    assert np.isfinite(bare.but(" ".join(friends)).why.scores).all()
    assert bare.why.label not in (None, *out)
    assert f"is {smoothed.said}. At α = 0, {veto} alone" in note
    assert f"leaves {bare.said}" in note


def all_vetoed(note, was, now):
    bare, smoothed = alphas(now)
    assert bare.why.outcome == "all_zero"
    classes = len(now.model.classes)
    assert f"{classes} of {classes} classes, which leaves no verdict" in note
    assert f"Smoothed: {smoothed.said}" in note


def typical_factor(note, was, now):
    plain = alphas(now)[1].but(weighting="count")
    assert now.text.split()[0] in plain.why.terms
    factors = plain.model.fractions.values[plain.why.ranking[0], plain.why.columns]
    assert f"is {from_log(np.log(factors).mean(), 1)}." in note


def twice(note, was, now):
    assert now.text.split() == was.text.split() * 2
    verdicts(note, was, now)
    if now.model.has_prior:
        name = re.search(r"prior of (\w+) that", note)[1]
        odds = []
        for side in (was, now):
            scores, prior = side.why.log_scores, side.model.priors[name]
            lead = scores.pop(name) - max(scores.values())
            odds.append(from_log_odds(math.log(prior / (1 - prior)) - lead))
        assert f"flips it {went(*odds)}" in note


def one_word(note, was, now):
    assert now.why.terms == [now.text]
    assert f"{now.text} is in {len(now.holders(now.text))} training text" in note
    assert f"it gets {now.said}" in note


def by_heart(note, was, now):
    moves(note, was.right("train"), now.right("train"))
    moves(note, was.right(), now.right())
    assert now.right("train").value > 0.99 > now.right().value


def hidden_class(note, was, now):
    worst = min(now.model.classes, key=lambda name: now.right(label=name).value)
    moves(note, was.right(), now.right())
    moves(note.split(f"Recall of {worst}")[1], was.right(label=worst), now.right(label=worst))
    is_hidden = now.right(label=worst).value < now.right().interval[0]
    assert ("can hide a class" in note) == is_hidden


def luck(note, was, now):
    moves(note, was.right(), now.right())
    low, high = was.right().interval
    assert f"{percent(low)} to {percent(high)}" in note
    assert ("allows for it." in note) == (low <= now.right().value <= high)


# Each experiment's check, and the samples on which, with the usual settings, it has no point.
CLAIMS = {
    "tokens": {
        "A messy message": (messy, set()),
        "A stop list that bites": (stop_list, set()),
        "Stem the words": (smaller_vocabulary, {"slp3", "iir", "inbox"}),
    },
    "features": {
        "Shuffle the sentence": (shuffled, set()),
        "Weigh by TF-IDF": (lowest_idf, set()),
        "Drop words in only one text": (smaller_vocabulary, set()),
    },
    "training": {
        "No smoothing": (no_smoothing, set()),
        "Far too much smoothing": (flattened, set()),
    },
    "predict": {
        "Say it five times": (five_times, set()),
        "Unknown against unseen": (unknown_and_unseen, set()),
        "Say nothing": (nothing, set()),
    },
    "naive": {
        "“I am not happy…”": (not_happy, {"slp3", "iir", "spam", "news", "inbox"}),
        "Add bigrams": (bigrams, set()),
        "Good not bad": (opposites, SMALL | {"inbox"}),
        "The most linked pair": (linked, {"slp3", "iir"}),
        "Count each word once": (once, set()),
        "One word's veto": (one_veto, set()),
        "A veto for every class": (all_vetoed, set()),
        "The commonest words": (typical_factor, set()),
        "The rarest words": (typical_factor, set()),
        "Say it twice": (twice, set()),
        "A rare word": (one_word, set()),
        "A telling word": (one_word, set()),
    },
    "evaluate": {
        "Learn by heart": (by_heart, SMALL),
        "Weigh by TF-IDF": (hidden_class, SMALL | {"reviews", "news"}),
        "Split again": (luck, SMALL),
    },
}


def experiments(page, pipeline):
    n, z = on_naive, zero_experiments
    return {
        "tokens": on_tokens.EXPERIMENTS,
        "features": on_features.EXPERIMENTS,
        "training": on_training.experiments((0, 1)),
        "predict": on_predict.EXPERIMENTS,
        "naive": n.NEGATION + n.ORDER + n.TWICE + z.ZERO + z.UNDERFLOW + n.FLIPS + n.TAUGHT,
        "evaluate": on_evaluate.experiments(pipeline),
    }[page]


def check_each(page, name, text, **settings):
    """Press every button that is offered, and check its note. Gives their labels."""
    was = Side(name, Recipe(**settings), text)
    before = Moment(Pipeline(state.sample(name), was.recipe), text)
    offered = {
        one.label: one for one in experiments(page, before.pipeline) if one.is_offered(before)
    }
    for label, one in offered.items():
        now = was.but(one.rewrite(before) if one.rewrite else None, **one.settings)
        note = join(
            one.note(before, Moment(Pipeline(before.pipeline.source, now.recipe), now.text))
        )
        CLAIMS[page][label][0](html.unescape(re.sub("<[^>]*>", "", note)), was, now)
    return set(offered)


def long_text(name):
    """Its first 2,000 characters are all of one class, and most of it is of another."""
    corpus = load_sample(name)
    first, last = (corpus.texts[corpus.labels.index(corpus.classes[at])] + " " for at in (0, -1))
    return first * (2400 // len(first)) + last * (6000 // len(last))


@pytest.mark.parametrize("page", CLAIMS)
@pytest.mark.parametrize("name", SAMPLES)
def test_each_claim_holds_on_each_sample_and_a_long_text(name, page):
    expected = {label for label, (_, pointless) in CLAIMS[page].items() if name not in pointless}
    assert check_each(page, name, SAMPLES[name].sentence) == expected
    assert check_each(page, name, long_text(name)) == expected


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
@pytest.mark.parametrize("name", ["tiny", "news"])
def test_the_claims_hold_under_other_settings(name, settings):
    checked = [check_each(page, name, SAMPLES[name].sentence, **settings) for page in CLAIMS]
    assert sum(map(len, checked)) >= 15


def test_split_again_owns_up_to_a_figure_outside_the_interval():
    note = words(press(open_page("evaluate", data="news"), "Split again"))
    assert "from 88.0% to 78.0%" in note
    assert "falls outside the last split's interval, 80.2% to 93.0%" in note


@pytest.mark.parametrize("text", ["", "zyzzyva", "fun " * (MAX_TEXT // 10)], ids=len)
def test_no_repeating_of_a_text_that_has_no_say_or_would_not_fit(text):
    assert "Say it five times" not in check_each("predict", "tiny", text)


def test_a_setting_that_is_already_made_is_not_offered():
    assert check_each("training", "tiny", "fun", alpha=0) == {"Far too much smoothing"}


def test_no_veto_where_the_classes_share_no_word_or_every_word():
    for texts in (["a b", "c d"], ["a b", "b a a"]):
        pipeline = Pipeline(state.Source(Corpus(texts, ["x", "y"]), "mine", "sample"), Recipe())
        assert not zero_experiments.ZERO[0].is_offered(Moment(pipeline, "a"))


@pytest.mark.parametrize("name", SAMPLES)
def test_the_data_pages_claims(name):
    corpus, text = load_sample(name), long_text(name)
    app = press(open_page("data", data=name, text=text), "Halve the largest class")
    largest, prior = re.search(r"prior of (\w+) goes from \S+ to (\S+%)", words(app)).groups()
    halved = app.session_state.inputs.source.corpus
    assert corpus.class_sizes[largest] == max(corpus.class_sizes.values())
    assert halved.class_sizes[largest] == math.ceil(corpus.class_sizes[largest] / 2)
    model = trained_apart(halved)
    why = model.explain(text)
    assert prior == percent(model.priors[largest])
    assert re.search(
        rf"(to|stays at) {percent(why.probabilities[why.label])} {why.label}\.", words(app)
    )

    app = press(open_page("data", data=name), "Shuffle the labels")
    mixed = app.session_state.inputs.source.corpus
    assert mixed.labels != corpus.labels
    model = trained_apart(mixed)
    label, marks = re.search(r"most mark (\w+) were .* are now (.*?)\. ", words(app)).groups()
    for word in marks.split():
        assert model.explain(word).word_scores.argmax() == model.classes.index(label)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_compare_pages_claims(name):
    def scores(app):
        found = re.findall(r'data-pick="(\w+) accuracy"[^>]*>(?:<b>)?([\d.]+)%', markup(app))
        return {key: float(score) for key, score in found}

    app = finished(open_page("compare", data=name))
    for label in ["Add bigrams", "Weigh by TF-IDF", *["Split again"] * (name not in SMALL)]:
        was, now = scores(app), scores(app := finished(press(app, label)))
        top = max(now.values())
        place = "is now top" if list(now.values()).count(top) == 1 else "now shares the top place"
        assert f"{name_of(max(now, key=now.get))} {place}, at {top:.1f}%" in words(app)
        changes = [now[key] - was[key] for key in now]
        told = re.search(r"Scores moved by (.*) points", words(app))
        ends = re.findall(r"(\S+) \(", told[1].replace("−", "-")) if told else ["0"]
        assert float(ends[0]) == pytest.approx(min(changes), abs=0.15)
        assert float(ends[-1]) == pytest.approx(max(changes), abs=0.15)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_compare_pages_claims_about_a_text(name):
    was = Side(name, Recipe(), long_text(name))
    app = press(open_page("compare", data=name, text=was.text), "Reverse the words")
    assert f"Multinomial Naive Bayes stays at {was.said}." in words(app)
    for label in {"Deny the worst", "Use rare words"} & {button.label for button in app.button}:
        now = was.but(press(app, label).session_state.inputs.text)
        assert f"Multinomial Naive Bayes: {now.said}." in words(app)


@pytest.mark.parametrize("name", SAMPLES)
def test_overlapping_ngrams_make_the_model_claim_more_than_they_make_it_right(name):
    def excess(app):
        claimed, right = re.search(r"All (\S+)% \S+ = (\S+)%", words(app)).groups()
        return float(claimed) - float(right)

    label = "See it: add overlapping n-grams"
    app = open_part("evaluate", "Calibration", data=name)
    is_offered = label in [button.label for button in app.button]
    assert is_offered == (name in ("reviews", "spam", "inbox"))
    if is_offered:
        before = excess(app)
        assert excess(press(app, label)) > max(before, 0)
