"""What each setting and each of its values is called on the page."""

from typing import Any

from nbcore.evaluate.compared_models import COMPARED_MODELS
from nbcore.recipe import CLASSIFIERS, Recipe

SETTINGS = {
    "remove_html": "Remove HTML",
    "remove_urls": "Remove URLs",
    "remove_handles": "Remove @handles",
    "remove_numbers": "Remove numbers",
    "lowercase": "Lower-case",
    "tokenizer": "Tokenizer",
    "stop_words": "Stop words",
    "custom_stop_words": "Your stop words",
    "negation": "Mark negation",
    "punctuation": "Punctuation",
    "stemming": "Stems",
    "language": "Language",
    "dropped": "Dropped tokens",
    "ngram_range": "N-grams",
    "min_df": "Minimum document frequency",
    "max_df": "Maximum document frequency",
    "max_features": "Vocabulary cap",
    "weighting": "Weighting",
    "tfidf_form": "TF-IDF form",
    "sublinear_tf": "Sublinear TF",
    "classifier": "Classifier",
    "alpha": "Smoothing α",
    "prior_class": "Prior set for",
    "prior": "Prior",
    "c": "Penalty C",
    "seed": "Seed of the split",
}
VALUES = {
    "tokenizer": {
        "words": "Words (ours)",
        "whitespace": "White space",
        "treebank": "NLTK word_tokenize",
        "tweet": "NLTK tweets",
    },
    "stop_words": {
        "none": "Keep stop words",
        "standard": "Our stop list",
        "sklearn": "scikit-learn's list",
        "custom": "Your own list",
    },
    "stemming": {
        "none": "No stemming",
        "porter": "Porter stems",
        "snowball": "Snowball stems",
        "lemma": "Lemmas",
    },
    "weighting": {"count": "Counts", "binary": "Presence", "tfidf": "TF-IDF"},
    "tfidf_form": {"sklearn": "scikit-learn", "unsmoothed": "scikit-learn, unsmoothed"},
    "classifier": {
        key: COMPARED_MODELS[key].name for key, kind in CLASSIFIERS.items() if not kind.naive_bayes
    },
}


def value_name(setting: str, value: Any) -> str:
    """It may hold users' text: a class, or their own words."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if value is None or value == ():
        return "none"
    if setting == "ngram_range":
        lengths = " to ".join(map(str, dict.fromkeys(value)))
        return "Single tokens" if value == (1, 1) else f"Runs of {lengths} tokens"
    if isinstance(value, tuple):
        return " ".join(value)
    if isinstance(value, str):
        return (
            value if setting == "prior_class" else VALUES.get(setting, {}).get(value, value.title())
        )
    return f"{value:,.10g}"


def differences(old: Recipe, new: Recipe) -> list[tuple[str, str, str]]:
    """Each setting that differs: its name, its old value and its new one."""
    return [
        (label, value_name(name, getattr(old, name)), value_name(name, getattr(new, name)))
        for name, label in SETTINGS.items()
        if getattr(old, name) != getattr(new, name)
    ]
