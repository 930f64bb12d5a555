"""What training learnt: Bayes' theorem with its priors, and the table of likelihoods."""

import math

from nbcore.classifiers import variants
from nbcore.corpus import Indices
from nbcore.explain import contrast
from nbcore.model import Model
from nbcore.questions.inspection import Progress, word_counts, word_weights
from pages.common.markup import (
    Content,
    Html,
    b,
    card,
    div,
    fraction,
    join,
    opens,
    p,
    quote,
    side_by_side,
    small,
    span,
    table,
    tag,
    token,
)
from pages.common.numbers import number, plural, short, signed
from pages.common.palette import Palette
from pages.common.views.arithmetic import likelihood, prior_fraction
from pages.common.views.bars import Bar, Side, bars
from pages.common.views.prediction import PRIOR, WORD, Pair

MOST_CLASSES = 4
LONG_NAMES = 32  # characters, in all the classes that head the table


def shown_classes(model: Model, palette: Palette, pair: Pair) -> list[int]:
    """All the classes if they fit across a table, otherwise the two being compared."""
    if len(model.classes) > MOST_CLASSES:
        return list(pair)
    return [model.classes.index(name) for name in palette.order]


def theorem(model: Model, palette: Palette, places: list[int]) -> Html:
    def term(name: str, symbols: str) -> Html:
        return span(tag("small", name), symbols, css=f"term {name}")

    above = [term("prior", "P(class)"), "×", term("likelihood", "P(words | class)")]
    ratio = fraction(above, term("total", "P(words)"))
    rule = div(term("posterior", "P(class | words)"), "=", ratio, css="theorem")
    if not model.has_prior:
        return side_by_side(rule, small("This model does not use a prior."))
    priors = (
        opens(PRIOR, palette.chip(model.classes[place]), " ", prior_fraction(model, place))
        for place in places
    )
    return div(rule, div(term("prior", ""), priors, css="theorem"), css="verdict")


def likelihood_table(
    model: Model, columns: Indices, palette: Palette, pair: Pair, mine: set[str], chosen: str | None
) -> Html:
    """`mine` are the terms of the user's text, which are set in bold."""
    places, fractions = shown_classes(model, palette, pair), model.fractions
    counts, weights = word_counts(model), word_weights(model)
    gaussian = isinstance(model.scorer, variants.Gaussian)
    learnt = "Mean" if gaussian else "Likelihood" if fractions else "Weight"
    if model.recipe.kind.counts == "others":
        learnt = "Likelihood outside"
    keys = [palette.key(model.classes[place]) for place in places]
    favours = [span("+ favours ", css="quiet"), palette.key(model.classes[pair[0]])]
    header: list[Content] = [
        "Word",
        *([div("Count" if model.recipe.weighting != "tfidf" else "Sum"), key] for key in keys),
        *([div(learnt), key] for key in keys),
        [div("λ, the log ratio" if fractions else "Difference"), favours],
    ]

    def row(name: str, column: int) -> list[Content]:
        def cell(content: Content, css: str = "") -> Html:
            return opens(WORD + name, content, css=css, tabindex=-1)

        def entry(place: int) -> Html:
            if fractions is None:
                return cell(number(weights[place, column]))
            zero = "unseen-count" if fractions.alpha else "zero"
            css = zero if fractions.counts[place, column] == 0 else ""
            return cell(likelihood(fractions, place, column, stacked=False), css)

        ratio = float(contrast(weights[:, column], *pair))
        towards = palette.style(model.classes[pair[0] if ratio > 0 else pair[1]])
        tint = f"{towards};--strength:{min(1, abs(ratio) / 3):.2f}"
        word = b(quote(name, 30)) if name in mine else quote(name, 30)
        return [
            opens(WORD + name, word, chosen=WORD + name == chosen),
            *(cell(short(counts[place, column])) for place in places),
            *map(entry, places),
            opens(WORD + name, signed(ratio), css="tinted", style=tint, tabindex=-1),
        ]

    rows = list(map(row, model.features.names(columns), columns.tolist()))
    if fractions and model.recipe.kind.counts != "others":
        totals = [short(fractions.totals[place]) for place in places]
        label = "All tokens" if model.recipe.kind.counts == "tokens" else "All texts"
        rows.append([span(label, css="quiet"), *totals, *[""] * (len(places) + 1)])
    for line in (header, *rows):
        for at, place in enumerate(places * 2, 1):
            line[at] = line[at] if place in pair else div(line[at], css="other")
    css = "counts" + " long-names" * (sum(len(model.classes[at]) for at in places) > LONG_NAMES)
    # A phone keeps λ and the two numbers that make it. A row opens into its counts.
    learnt_at = [1 + len(places) + places.index(place) for place in pair]
    spare = set(range(1, len(header) - 1)).difference(learnt_at)
    return table(header, rows, "Counts and likelihoods of words", css, spare)


def lead_bars(leads: dict[str, dict[str, float]], palette: Palette, chosen: str | None) -> Html:
    """`leads` has, for each class, its words and how far each is ahead of the nearest rival."""
    sizes = (lead for words in leads.values() for lead in words.values())
    longest = max(filter(math.isfinite, sizes), default=0)

    def panel(name: str) -> Html:
        rows = [Bar(token(word), lead, pick=WORD + word) for word, lead in leads[name].items()]
        drawn = bars(rows, None, Side.of(palette, name), chosen=chosen, reach=longest)
        return join(drawn, None if rows else small("No word favours this class."))

    return side_by_side(*map(panel, leads))


def training_step(model: Model, step: Progress, palette: Palette, places: list[int]) -> Html:
    """The text just read, and the counts and likelihoods of its words so far."""
    places = places if step.label in places else [step.label, *places[:-1]]
    fractions, read = step.fractions, int(step.class_sizes.sum())
    keys = [palette.key(model.classes[place]) for place in places]

    def tally(place: int, now: float, added: float) -> Content:
        if place != step.label:
            return short(now)
        style = palette.style(model.classes[place])
        return [span(short(now - added), " → ", css="quiet"), tag("mark", short(now), style=style)]

    rows: list[list[Content]] = [
        [
            quote(word, 30),
            *(tally(place, fractions.counts[place, i], step.added[i]) for place in places),
            *(likelihood(fractions, place, i, stacked=False) for place in places),
        ]
        for i, word in enumerate(model.features.names(step.columns[:12]))
    ]
    texts = [tally(place, step.class_sizes[place], 1) for place in places]
    priors = [f"{step.class_sizes[place]:,}/{read:,}" for place in places]
    rows.append([b("Texts, and priors"), *texts, *priors])
    header = ["Word", *([div(title), key] for title in ("Count", "Likelihood") for key in keys)]
    spare = [at for at, place in enumerate(places * 2, 1) if place != step.label]
    text = quote(model.features.bag.corpus.texts[step.row], 300)
    more = max(0, len(step.columns) - 12)
    return join(
        card(p(palette.chip(model.classes[step.label]), " ", text)),
        table(header, rows, "Counts after this text", "counts", spare),
        small(
            f"{plural(more, 'more term')} of this text not shown. " if more else None,
            f"The vocabulary so far has {plural(step.vocabulary, 'term')}.",
        ),
    )
