"""The "Try this" experiments of the VADER page. Each note is computed."""

from nbcore import vader
from nbcore.questions.inspection import telling_words
from nbcore.vader.polarity import not_english
from pages.common.experiments import Experiment, Moment
from pages.common.markup import Content, b, token
from pages.common.notes import change, listed, verdict
from pages.common.numbers import percent, signed
from pages.vader.agreement_view import neutral_share
from pages.vader.beside import cut, held_out_scores, judged, set_cut
from pages.vader.valences_view import vader_said

CALM, LOUD = "the food was good", "the food was very GOOD!!!"
STRONG = 0.5


def _by_vader(moment: Moment) -> Content:
    return vader_said(moment.pipeline, vader.score(moment.text), cut())


def _ruled(_: Moment, after: Moment) -> Content:
    words = (word for word in vader.explain(after.text).tokens if word.steps)
    each = [
        change(token(word.text), signed(word.lexicon or 0, 1), signed(word.valence))
        for word in words
    ]
    moral = "Those are rules written by hand. The model has only counts: "
    return [each, moral, verdict(after), "."]


def _shouted(_: Moment, after: Moment) -> Content:
    calm = Moment(after.pipeline, CALM)
    scores = (signed(vader.score(one.text), 2) for one in (calm, after))
    return [
        change(f"Against “{CALM}”, VADER", *scores),
        change("The model", verdict(calm), verdict(after)),
    ]


def _unlisted(now: Moment) -> str:
    """Words that the model finds most negative and VADER does not know, if there are any."""
    pipeline, recipe = now.pipeline, now.pipeline.recipe

    def search() -> str:
        model, negative = pipeline.model, str(pipeline.polarity.negative)
        columns, _ = telling_words(model, model.classes.index(negative), 200)
        words = [name for name in model.features.names(columns) if name.isalpha()]
        text = " ".join([word for word in words if not vader.in_lexicon(word)][:3])
        return text if not not_english(text) and model.explain(text).label == negative else ""

    # A stem or a letter is not in the lexicon even where its word is.
    if recipe.stemming in ("porter", "snowball") or recipe.tokenizer == "characters":
        return ""
    return pipeline.cached("unlisted", (recipe.changes(), pipeline.polarity.negative), search)


def _learnt(_: Moment, after: Moment) -> Content:
    return [
        ["The lexicon lacks ", listed(after.text.split()), ", so VADER says ", _by_vader(after)],
        [". The model learnt from your corpus: ", verdict(after), "."],
    ]


ON_TEXT = (
    Experiment("Negation and “but”", _ruled, rewrite=lambda _: "It isn’t bad, but I don’t love it"),
    Experiment("Shout", _shouted, rewrite=lambda _: LOUD),
    Experiment("Words VADER lacks", _learnt, rewrite=_unlisted, needs=_unlisted),
)


def _with_this_cut(_: Moment, after: Moment) -> Content:
    if (both := judged(after.pipeline)) is None:
        return "VADER is still reading."
    neutral, spoken = neutral_share(after.pipeline, both), both.right_when_vader_speaks(both.vader)
    rest = [" On the rest it is right ", b(percent(spoken.value)), " of the time."]
    return [
        [f"At ±{cut():.2f}, VADER calls ", b(percent(neutral.value)), " of the texts neutral."],
        " Their scores are exactly 0, so no cut can place them."
        if neutral.part and not cut()
        else "",
        rest if spoken.whole and not after.pipeline.polarity.neutral else None,
    ]


def _has_a_neutral_zone(now: Moment) -> bool:
    return any(abs(score) < cut() for score in held_out_scores(now.pipeline) or ())


def _has_weak_and_strong(now: Moment) -> bool:
    sizes = [abs(score) for score in held_out_scores(now.pipeline) or () if score]
    return any(cut() <= size < STRONG for size in sizes) and max(sizes) >= STRONG


ON_TEST_SET = (
    Experiment(
        "No neutral zone", _with_this_cut, edit=lambda _: set_cut(0.0), needs=_has_a_neutral_zone
    ),
    Experiment(
        "Only strong scores",
        _with_this_cut,
        edit=lambda _: set_cut(STRONG),
        needs=_has_weak_and_strong,
    ),
)
