"""The "Try this" experiments on why Naive Bayes is naive. Each note is computed."""

from collections.abc import Callable
from functools import partial

from nbcore.explain import contrast
from nbcore.questions.assumptions import NEGATED, REPAIRS
from nbcore.questions.correlation import correlated_pairs
from nbcore.questions.flipping import tipping_prior
from nbcore.questions.inspection import largest, one_sided_term, telling_words
from nbcore.tokens import NOT, tokenize
from nbcore.ui.experiments import Experiment, Moment
from nbcore.ui.markup import Content, b, token
from nbcore.ui.numbers import from_log, number, percent, plural
from nbcore.ui.trials import listed, moved, shuffled, verdict
from nbcore.ui.views.prediction import leading_pair


def _negated(_: Moment, after: Moment) -> Content:
    why, palette = after.lab.explain(after.text), after.lab.palette
    pair = leading_pair(why, palette)
    pulls = dict(zip(why.terms, contrast(why.word_scores, *pair).tolist(), strict=True))

    def pull(word: str) -> Content:
        if not pulls.get(word):
            return [token(word), " has no say"]
        towards = palette.chip(why.model.classes[pair[pulls[word] < 0]])
        return [token(word), f" pulls {number(abs(pulls[word]))} towards ", towards]

    alone = ", each as if the other were not there. The verdict: "
    return [pull("happy"), " and ", pull("not"), alone, verdict(after), "."]


def _score(before: Moment, after: Moment) -> Content:
    if len(after.lab.split.test) == 0 or before.lab.recipe == after.lab.recipe:
        return None
    was, now = (percent(moment.lab.accuracy) for moment in (before, after))
    return [f" Held-out accuracy: {was} → ", b(now), "."]


def _new_terms(is_new: Callable[[str], bool], kind: str, before: Moment, after: Moment) -> Content:
    why = after.lab.explain(after.text)
    known, unknown = (list(filter(is_new, terms)) for terms in (why.terms, why.unknown))
    met = f"Training met {len(known):,} of your text's {plural(len(known + unknown), kind)}"
    seen = [met, [": ", listed(known)] if known else None, ". "]
    nothing = f"Your text has no {kind}. "
    return [seen if known or unknown else nothing, moved(before, after), _score(before, after)]


def _marks(before: Moment, after: Moment) -> Content:
    return _new_terms(lambda term: NOT in term, "negated term", before, after)


def _bigrams(before: Moment, after: Moment) -> Content:
    tokens = set(tokenize(after.text, after.lab.recipe))
    return _new_terms(lambda term: term not in tokens, "bigram", before, after)


BIGRAMS = Experiment("Add bigrams", _bigrams, REPAIRS["Add bigrams"])
NEGATION = (
    Experiment("“I am not happy…”", _negated, REPAIRS["Single words"], lambda _: NEGATED),
    Experiment("Mark negation", _marks, REPAIRS["Mark negation"]),
    BIGRAMS,
)


def _opposites(_: Moment, after: Moment) -> Content:
    opposite = Moment(after.lab, "bad not good")
    return ["“Good not bad”: ", verdict(after), ". “Bad not good”: ", verdict(opposite), "."]


ORDER = (
    Experiment("Good not bad", _opposites, rewrite=lambda _: "good not bad"),
    Experiment("Shuffle it", moved, rewrite=shuffled),
    BIGRAMS,
)


def _linked_pair(now: Moment) -> str:
    pairs = correlated_pairs(now.lab.features, 1)
    return " ".join(now.lab.features.names(pairs[0].columns)) if pairs else now.text


def _first_word_alone(_: Moment, after: Moment) -> Content:
    first = Moment(after.lab, after.text.split(" ")[0])
    return [token(first.text), " alone: ", verdict(first), ". With the rest: ", verdict(after), "."]


def _once(before: Moment, after: Moment) -> Content:
    was, now = (verdict(Moment(m.lab, " ".join([m.text[:2000]] * 5))) for m in (before, after))
    return [
        ["Said five times, your text gave ", was, "; now ", now, ". "],
        "Presence ignores a repeat, but two linked words still count as two.",
    ]


TWICE = (
    Experiment("The most linked pair", _first_word_alone, rewrite=_linked_pair),
    Experiment("Count each word once", _once, {"weighting": "binary"}),
)


def _strongest(now: Moment, place: int, most: int) -> list[str]:
    model = now.lab.but(classifier="multinomial", alpha=1).model
    return model.features.names(telling_words(model, place, most)[0].tolist())


def _one_veto(now: Moment) -> str:
    return " ".join([*_strongest(now, 0, 3), one_sided_term(now.lab.model, 0) or ""]).strip()


def _all_vetoed(now: Moment) -> str:
    terms = (one_sided_term(now.lab.model, place) for place in range(len(now.lab.model.classes)))
    return " ".join(dict.fromkeys(filter(None, terms)))


def _both_alphas(_: Moment, after: Moment) -> Content:
    bare, smoothed = (
        Moment(after.lab.but(classifier="multinomial", alpha=alpha), after.text)
        for alpha in (0, after.lab.recipe.alpha or 1)
    )
    zeros = bare.lab.explain(bare.text).zero_words
    out = f"At α = 0, zero counts rule out {sum(map(bool, zeros.values()))} of {len(zeros)} classes"
    return [out, ", which leaves ", verdict(bare), ". Smoothed: ", verdict(smoothed), "."]


ZERO = (
    Experiment("One word's veto", _both_alphas, rewrite=_one_veto),
    Experiment("A veto for every class", _both_alphas, rewrite=_all_vetoed),
)


def _by_frequency(sign: int, now: Moment) -> str:
    features = now.lab.features
    return " ".join(features.names(largest(sign * features.df, 4).tolist()))


def _typical_factor(_: Moment, after: Moment) -> Content:
    lab = after.lab.but(classifier="multinomial", weighting="count")
    why = lab.but(alpha=lab.recipe.alpha or 1).explain(after.text)
    each = from_log(why.word_scores[why.ranking[0]].sum() / max(why.counts.sum(), 1), 1)
    return f"A typical factor here is {each}. The smaller the factors, the sooner zero comes."


UNDERFLOW = (
    Experiment("The commonest words", _typical_factor, rewrite=partial(_by_frequency, 1)),
    Experiment("The rarest words", _typical_factor, rewrite=partial(_by_frequency, -1)),
)


def _tipping(before: Moment, after: Moment) -> Content:
    whys = (moment.lab.explain(moment.text) for moment in (before, after))
    was, now = (tipping_prior(why, leading_pair(why, after.lab.palette)[0]) for why in whys)
    if was is None or now is None or was.moved != now.moved:
        return moved(before, after)
    shift = f" The prior that flips it: {was.prior:.3f} before, {now.prior:.3f} now."
    return [moved(before, after), shift]


FLIPS = (
    Experiment("Say it twice", _tipping, rewrite=lambda now: " ".join([now.text[:2000]] * 2)),
    BIGRAMS,
)


def _holders(before: Moment, after: Moment) -> Content:
    why, features = after.lab.explain(after.text), after.lab.features
    if not why.terms:
        return moved(before, after)
    held = plural(int(features.df[why.columns[0]]), "training text")
    return [token(why.terms[0]), f" is in {held}, and gives ", verdict(after), "."]


TAUGHT = (
    Experiment("A rare word", _holders, rewrite=lambda now: _by_frequency(-1, now).split(" ")[0]),
    Experiment("A telling word", _holders, rewrite=lambda now: " ".join(_strongest(now, 0, 1))),
)
