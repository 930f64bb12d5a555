"""One sentence through several linear models, and the words that NLTK finds most telling."""

from collections import Counter
from collections.abc import Mapping, Sequence

from nbcore.evaluate.compare import Informative
from nbcore.model import Explanation
from pages.common.markup import Content, Html, b, div, join, p, small, span, table, token
from pages.common.model_names import name_of
from pages.common.numbers import number
from pages.common.palette import Palette
from pages.common.views.arithmetic import opened
from pages.common.views.prediction import pair_with, said, word_bars


def panel(key: str, verdict: Content, *content: Content, css: str = "") -> Html:
    """One model's place in a grid of `rivals`."""
    return div(p(b(name_of(key))), p(verdict), content, css=f"card {css}".strip())


def weight_panels(
    whys: Mapping[str, Explanation], palette: Palette, pick: str | None, feet: Mapping[str, Html]
) -> dict[str, Html]:
    """A pick is a model's key, a space, and one of its bars. It opens under that model's row."""

    # One pair for every panel, but for a model whose verdict lies outside it.
    votes = Counter(why.model.classes[at] for why in whys.values() for at in why.ranking[:2])
    favourites = [name for name, _ in votes.most_common(2)]

    def one(key: str, why: Explanation) -> Html:
        kind = "votes" if why.model.recipe.kind.votes else "a margin"
        caution = span(f" {kind}, not a probability", css="quiet") if why.model.is_margin else None
        pair = pair_with(why, palette, favourites)
        bars = word_bars(why, palette, chosen=pick, pair=pair, prefix=f"{key} ")
        owner, _, bar = (pick or "").partition(" ")
        working = opened(why, palette, bar, pair) if owner == key else None
        return join(panel(key, [said(why, palette), caution], bars, feet.get(key)), working)

    return {key: one(key, why) for key, why in whys.items()}


def informative_features(features: Sequence[Informative], palette: Palette) -> Html:
    rows: list[list[Content]] = [
        [
            [token(one.term), None if one.present else " absent"],
            [palette.chip(one.likeliest), " : ", palette.chip(one.rarest)],
            f"{number(one.ratio, 1)} : 1",
        ]
        for one in features
    ]
    header = ["Most informative features", "Classes", "Ratio"]
    return join(
        table(header, rows, "NLTK's most informative features", css="narrow"),
        small("NLTK passes over a word that only one class has, however telling it is."),
    )
