"""The "Try this" experiments of the VADER page. Each note is computed."""

from nbcore import vader
from nbcore.questions.inspection import telling_words
from nbcore.ui.experiments import Experiment, Moment
from nbcore.ui.markup import Content, b, token
from nbcore.ui.numbers import percent, signed
from nbcore.ui.sections.vader import cut, judged, set_cut
from nbcore.ui.trials import listed, moved, verdict
from nbcore.ui.views.agreement import neutral_share
from nbcore.ui.views.valences import vader_said

CALM, LOUD = "the food was good", "the food was very GOOD!!!"


def _by_vader(moment: Moment) -> Content:
    return vader_said(moment.lab, vader.score(moment.text), cut())


def _ruled(_: Moment, after: Moment) -> Content:
    words = (word for word in vader.explain(after.text).sentences[0].tokens if word.steps)
    each = [
        [token(word.text), f" goes from {signed(word.lexicon or 0, 1)} to {signed(word.valence)}. "]
        for word in words
    ]
    return [
        each,
        "Those are rules written by hand. The model has only counts: ",
        verdict(after),
        ".",
    ]


def _shouted(_: Moment, after: Moment) -> Content:
    calm = Moment(after.lab, CALM)
    scores = f"{signed(vader.score(CALM), 2)} to {signed(vader.score(after.text), 2)}"
    return [f"Against “{CALM}”, VADER goes from {scores}. The model: ", moved(calm, after)]


def _unlisted(now: Moment) -> str:
    """Words that the model finds most negative, and that VADER does not know."""
    model = now.lab.model
    columns, _ = telling_words(model, model.classes.index(str(now.lab.polarity.negative)), 200)
    words = [name for name in model.features.names(columns) if name.isalpha()]
    return " ".join([word for word in words if not vader.in_lexicon(word)][:3])


def _learnt(_: Moment, after: Moment) -> Content:
    if not after.text:
        return "VADER's lexicon has every word that this corpus finds negative."
    return [
        ["The lexicon lacks ", listed(after.text.split()), ", so VADER says ", _by_vader(after)],
        [". The model learnt from your corpus: ", verdict(after), "."],
    ]


ON_TEXT = (
    Experiment("Negation and “but”", _ruled, rewrite=lambda _: "It isn’t bad, but I don’t love it"),
    Experiment("Shout", _shouted, rewrite=lambda _: LOUD),
    Experiment("Words VADER lacks", _learnt, rewrite=_unlisted),
)


def _with_this_cut(_: Moment, after: Moment) -> Content:
    if (both := judged(after.lab)) is None:
        return "VADER is still reading."
    neutral, spoken = neutral_share(after.lab, both), both.right_when_vader_speaks(both.vader)
    rest = [" On the rest it is right ", b(percent(spoken.value)), " of the time."]
    return [
        [f"At ±{cut():.2f}, VADER calls ", b(percent(neutral.value)), " of the texts neutral."],
        " Their scores are exactly 0, so no cut can place them."
        if neutral.part and not cut()
        else "",
        rest if spoken.whole and not after.lab.polarity.neutral else None,
    ]


ON_TEST_SET = (
    Experiment("No neutral zone", _with_this_cut, edit=lambda _: set_cut(0.0)),
    Experiment("Only strong scores", _with_this_cut, edit=lambda _: set_cut(0.5)),
)
