"""The "Try this" experiments of the Tokens page. Each note is computed."""

from nbcore.tokens import tokenize
from pages.common.experiments import Experiment, Moment
from pages.common.markup import Content
from pages.common.notes import listed, vocabulary

GLANCED_AT = 200  # texts, to see whether a corpus has anything to stem


def _lost_words(_: Moment, after: Moment) -> Content:
    ours, theirs = (
        tokenize(after.text, after.pipeline.recipe.but(stop_words=stop, negation=False))
        for stop in ("standard", "sklearn")
    )
    lost = [word for word in ours if word not in theirs]
    left = tokenize(after.text, after.pipeline.recipe)
    return ["This list also removes ", listed(lost, "removed"), ". Left: ", listed(left), "."]


def _has_endings(now: Moment) -> bool:
    """Whether some word comes with and without an ending. The stemmer itself is slow to load."""

    def search() -> bool:
        texts = now.pipeline.corpus.texts[:GLANCED_AT]
        words = {word for text in texts for word in text[:2000].lower().split() if len(word) > 3}
        return any(word + ("d" if word.endswith("e") else "s") in words for word in words)

    recipe = now.pipeline.recipe
    in_words = recipe.stemming == "none" and recipe.tokenizer != "characters"
    return in_words and now.pipeline.cached("endings", None, search)


def _messy(_: Moment, after: Moment) -> Content:
    ours, spaces = (
        tokenize(after.text, after.pipeline.recipe.but(tokenizer=name, ngram_range=(1, 1)))
        for name in ("words", "whitespace")
    )
    stuck = [piece for piece in spaces if piece not in ours]
    return ["Splitting on spaces would count ", listed(stuck), " as words of their own."]


EXPERIMENTS = (
    Experiment(
        "A messy message",
        _messy,
        {"remove_html": True, "remove_urls": True, "remove_handles": True},
        lambda _: "@sam I didn’t LOVE it... <b>great</b> cast, though!:) https://example.com/film",
    ),
    Experiment(
        "A stop list that bites",
        _lost_words,
        {"stop_words": "sklearn", "tokenizer": "words"},
        lambda _: "I am not happy with this film",
    ),
    Experiment("Stem the words", vocabulary, {"stemming": "porter"}, needs=_has_endings),
)
