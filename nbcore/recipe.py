"""Every setting, in one frozen value: the cache key, the share link and the notebook's source."""

from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from nbcore.errors import InputError, checked_setting
from nbcore.wordlists import LEMMA_LANGUAGES, SNOWBALL_LANGUAGES


class Classifier(NamedTuple):
    """What a classifier can do. Ask this, as `recipe.kind`, rather than compare names."""

    naive_bayes: bool  # trained in a moment, by this package's own arithmetic
    smoothed: bool  # α has a say
    has_prior: bool
    counts: str | None  # a likelihood counts the class's "tokens", its "texts", or the "others"
    on_presence: bool  # a word's repeats add nothing
    is_margin: bool  # the scores give no probabilities
    usual_c: float | None  # the penalty, where a solver finds the weights
    by_nltk: bool = False  # which smooths the priors too, and normalises the scores
    votes: bool = False  # it adds up TF-IDF weights, whatever the recipe's weighting

    @property
    def from_counts(self) -> bool:
        """Its weights are smoothed counts and nothing else, so a text can be subtracted again."""
        return self.naive_bayes and self.smoothed

    @property
    def solved(self) -> bool:
        return self.usual_c is not None


CLASSIFIERS = {
    #                         Bayes  α      prior  counts    presence margin C
    "multinomial": Classifier(True,  True,  True,  "tokens", False,   False, None),
    "bernoulli":   Classifier(True,  True,  True,  "texts",  True,    False, None),
    "complement":  Classifier(True,  True,  False, "others", False,   False, None),
    "gaussian":    Classifier(True,  False, True,  None,     False,   False, None),
    "nltk":        Classifier(False, False, True,  "texts",  True,    False, None, by_nltk=True),
    "logistic":    Classifier(False, False, False, None,     False,   False, 1.0),
    "svm":         Classifier(False, False, False, None,     False,   True,  0.1),
    "nbsvm":       Classifier(False, True,  False, None,     True,    True,  1.0),
    "tfidf_vote":  Classifier(False, False, False, None,     True,    True,  None, votes=True),
}  # fmt: skip
CHOICES: dict[str, tuple[str, ...]] = {
    "tokenizer": ("words", "whitespace", "treebank", "tweet", "characters"),
    "stop_words": ("none", "standard", "sklearn", "custom"),
    "punctuation": ("auto", "keep", "remove"),
    "stemming": ("none", "porter", "snowball", "lemma"),
    "language": tuple(sorted({*SNOWBALL_LANGUAGES, *LEMMA_LANGUAGES})),
    "weighting": ("count", "binary", "tfidf"),
    "tfidf_form": ("sklearn", "unsmoothed", "textbook"),
    "classifier": tuple(CLASSIFIERS),
}
STEMMED_LANGUAGES = {"snowball": SNOWBALL_LANGUAGES, "lemma": tuple(LEMMA_LANGUAGES)}
# The kind of each numeric setting, and its least and greatest value.
RANGES: dict[str, tuple[type, float, float]] = {
    "min_df": (int, 1, 10**6),
    "max_df": (float, 0, 1),
    "max_features": (int, 1, 10**8),
    "alpha": (float, 0, 10**6),
    "prior": (float, 0, 1),
    "c": (float, 10**-6, 10**6),
    "seed": (int, 0, 2**32 - 1),
}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    # From text to tokens, in the order in which they apply.
    language: str = "english"  # decides lower-casing, elision and stems
    remove_html: bool = False
    remove_urls: bool = False
    remove_handles: bool = False
    remove_numbers: bool = False
    lowercase: bool = True
    tokenizer: str = "words"
    stop_words: str = "none"
    custom_stop_words: tuple[str, ...] = ()
    negation: bool = False
    punctuation: str = "auto"  # auto: `words` removes it; the other tokenizers keep it
    stemming: str = "none"
    dropped: tuple[str, ...] = ()  # finished tokens to leave out, such as one that leaks the label
    ngram_range: tuple[int, int] = (1, 1)
    # From tokens to a matrix.
    min_df: int = 1  # a number of texts
    max_df: float = 1.0  # a share of the texts
    max_features: int | None = None
    weighting: str = "count"
    tfidf_form: str = "sklearn"
    sublinear_tf: bool = False
    # From the matrix to a model.
    classifier: str = "multinomial"
    alpha: float = 1.0
    prior_class: str | None = None
    prior: float | None = None  # P(prior_class); the other classes share the rest as they did
    c: float | None = None  # for logistic regression and SVMs; None is each one's usual value
    seed: int = 0

    def __post_init__(self) -> None:
        for field in fields(self):
            name, value = field.name, getattr(self, field.name)
            if value is not field.default:
                allowed = CHOICES.get(name), RANGES.get(name)
                value = checked_setting(name, value, field.default, *allowed)
                object.__setattr__(self, name, value)
        low, high = self.ngram_range
        if not 1 <= low <= high <= self.longest_ngram:
            raise InputError(
                f"ngram_range must run upwards from 1 to at most {self.longest_ngram} with the "
                f"{self.tokenizer} tokenizer, not from {low} to {high}."
            )
        if self.language not in self.languages:
            raise InputError(f"There is no {self.stemming} stemming for {self.language.title()}.")
        if (self.prior is None) != (self.prior_class is None):
            raise InputError("Give prior and prior_class together: the prior of which class?")

    @property
    def kind(self) -> Classifier:
        return CLASSIFIERS[self.classifier]

    @property
    def penalty(self) -> float | None:
        return self.c or self.kind.usual_c

    @property
    def longest_ngram(self) -> int:
        return 5 if self.tokenizer == "characters" else 3

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages that go with this kind of stemming."""
        return STEMMED_LANGUAGES.get(self.stemming, CHOICES["language"])

    @property
    def removes_punctuation(self) -> bool:
        by_habit = self.punctuation == "auto" and self.tokenizer == "words"
        return by_habit or self.punctuation == "remove"

    def changes(self) -> dict[str, Any]:
        """The settings that differ from the defaults."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}

    def up_to(self, last: str) -> "Recipe":
        """These settings as far as the field `last`, then defaults: all that a stage depends on."""
        names = [field.name for field in fields(self)]
        return Recipe(**{name: getattr(self, name) for name in names[: names.index(last) + 1]})

    def but(self, **changes: Any) -> "Recipe":
        return replace(self, **changes)
