"""The corpus in hand: what it is, whose it is, and how large its classes are."""

import numpy as np

from nbcore.sources.editing import only_in
from nbcore.sources.public_corpora import PublicCorpus
from nbcore.splitting import SMALLEST_TO_SPLIT, count_copies
from pages.common.inputs.state import Source
from pages.common.markup import (
    Html,
    b,
    div,
    fraction,
    join,
    notice,
    opens,
    p,
    quote,
    small,
    span,
    tag,
)
from pages.common.numbers import percent, plural
from pages.common.pipeline import BeforeEdit, Pipeline
from pages.common.views.credits import credit, terms


def about(source: Source) -> Html:
    corpus = source.corpus
    size = f"{plural(len(corpus), 'text')} in {plural(len(corpus.classes), 'class')}"
    if copies := count_copies(corpus):
        size += f"; {copies:,} {'is a copy' if copies == 1 else 'are copies'}"
    title = p(span(quote(source.title, 60), css="big"), " ", span(size), css="corpus")
    return join(title, small(credit(source)))


def public_corpus(public: PublicCorpus) -> Html:
    home = tag("a", "Publisher's page", href=public.url, target="_blank", rel="noreferrer")
    size = f"{plural(public.texts, 'text')}, {public.megabytes:g} MB. "
    return join(p(b(public.title), " ", public.description), small(size, terms(public), " ", home))


def class_sizes(pipeline: Pipeline, chosen: str | None) -> Html:
    """A bar for each class. Pressing one picks the class by its name."""
    sizes, total, palette = pipeline.corpus.class_sizes, len(pipeline.corpus), pipeline.palette
    most = max(sizes.values(), default=1)

    def line(name: str) -> Html:
        size = sizes[name]
        bar = tag("i", style=f"width:{size / most:.1%};{palette.style(name)}")
        figures = span(b(size), " ", span(f"({percent(size / total, 0)})", css="quiet"))
        cells = span(palette.chip(name)), span(bar, css="track"), figures
        return opens(name, cells, chosen=name == chosen, css="bar")

    order = sorted(palette.order, key=lambda name: -sizes[name])
    return div(map(line, order), css="bars class-sizes")


def class_share(pipeline: Pipeline, name: str) -> Html:
    """The arithmetic behind a class's bar, and the prior that it becomes."""
    corpus, train = pipeline.corpus, pipeline.split.train
    size = corpus.class_sizes[name]
    taught = int((corpus.class_ids[train] == corpus.classes.index(name)).sum())
    share = [fraction(size, len(corpus)), " = ", percent(size / len(corpus))]
    prior = [fraction(taught, len(train)), " = ", percent(taught / len(train))]
    return notice(
        pipeline.palette.chip(name),
        [" has ", share, " of the texts"],
        ", which is its prior." if len(train) == len(corpus) else None,
        [", and ", prior, " of the training texts: its prior."] * (len(train) < len(corpus)),
        None if pipeline.recipe.prior is None else " For now, a prior set by hand takes its place.",
    )


def split_note(pipeline: Pipeline) -> Html:
    held = len(pipeline.split.test)
    teach = plural(len(pipeline.split.train), "text")
    split = f"{teach} teach the model; {held:,} are held out to test it."
    if not held:
        different = "different " * (len(pipeline.corpus) >= SMALLEST_TO_SPLIT)
        split = f"Too few {different}texts to hold any out for testing, so all of them teach."
    if pipeline.corpus.unscored:
        split = split if held else "No text is held out for testing."
        split += f" Only random rows are scored, and {len(pipeline.corpus.unscored):,} are not."
    if corrected := len(pipeline.corpus.first_labels):
        split += f" Scores use the labels as first given, before {plural(corrected, 'correction')}."
    if copies := count_copies(pipeline.corpus):
        are = "is a copy or near copy" if copies == 1 else "are copies or near copies"
        split += (
            f" {plural(copies, 'text')} {are} of another (a retweet, a link added, other "
            "punctuation). Copies stay on one side of every split."
        )
    return small(split)


def taught_nothing(old: Pipeline | None, new: Pipeline) -> Html | None:
    """Says so where an edit touched held-out texts, which training never sees."""
    if not isinstance(old, BeforeEdit):
        return None
    side, touched = new, only_in(new.corpus, old.corpus)
    if not len(touched):
        side, touched = old, only_in(old.corpus, new.corpus)
    held = int(np.isin(touched, side.split.test).sum())
    if not held:
        return None
    if side is old:
        return notice(f"{held:,} of the removed texts had been held out, and had taught nothing.")
    if len(touched) == 1:
        text = quote(new.corpus.texts[touched[0]], 60)
        return notice("“", text, "” is held out: it tests the model and teaches it nothing.")
    return notice(f"{held:,} of the {len(touched):,} changed texts are held out and teach nothing.")
