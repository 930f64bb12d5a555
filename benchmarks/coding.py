"""My data on real corpora, with their own labels standing in for the user's answers."""

from collections.abc import Iterator

import numpy as np

from benchmarks.corpora import Corpora
from benchmarks.timing import header, row
from nbcore import Corpus, Recipe, train
from nbcore.coding.folds import Learner
from nbcore.coding.forecast import make_forecast
from nbcore.coding.improve import Proposal, improve
from nbcore.coding.project import Project
from nbcore.coding.shares import corrected_shares
from nbcore.coding.sheet import Sheet
from nbcore.coding.study import most_doubtful, scores_of
from nbcore.coding.work import Work
from nbcore.evaluate.metrics import Metrics

SHORT = ("review_sentences", "sms_spam", "news_headlines", "rated_tweets", "sentence_polarity")
TOPICS = ("topics_hindi", "topics_chinese")
ROWS, LABELS, DRAWS = 3000, 300, 40
FEW_DRAWS = 5  # where one takes seconds
RETRAIN_EVERY = 10
GROUP = 100


def _draws(corpus: Corpus, draws: int) -> Iterator[tuple[Project, Corpus, Corpus]]:
    """An unlabelled sheet, the truth about it, and up to as many other texts."""
    for seed in range(draws):
        order = np.random.default_rng(seed).permutation(len(corpus))
        truth = corpus.subset(order[:ROWS])
        sheet = Sheet("", ["text"], list(zip(truth.texts)), ["text"], "", [""] * len(truth))
        project = Project(sheet, Work.on(sheet).with_classes(*truth.classes))
        yield project, truth, corpus.subset(order[ROWS : 2 * ROWS])


def _labelled(project: Project, truth: Corpus, total: int, way: str) -> Project:
    """`way` is random, doubt, or mixed as the page does it. The first 30 are always random."""
    while len(project.labelled) < total:
        doubtful: list[int] = []
        if way != "random" and project.can_teach:
            labelling = project.labelling()
            doubtful = most_doubtful(labelling, scores_of(train(project.corpus), labelling))
        cards = project.queue(doubtful, total if way == "random" else 2 * RETRAIN_EVERY)
        if way == "doubt":
            cards = [card for card in cards if card[1] == "doubt"] or cards
        work = project.work
        for at, how in cards[: total if way == "random" else RETRAIN_EVERY]:
            work = work.with_answer(at, truth.labels[at], how)
        project = Project(project.sheet, work)
    return project


def _errors(project: Project, truth: Corpus) -> Iterator[list[float]]:
    """For each class: ours, the labels' own, coverage, and coverage in a group of long texts."""
    labelling = project.labelling()
    expected = make_forecast(Learner(labelling, Recipe()))
    group = np.argsort(list(map(len, truth.texts)))[-GROUP:]
    whole, part = (corrected_shares(labelling, expected, rows) for rows in (None, group))
    for place, (name, ours) in enumerate(whole.items()):
        is_it = truth.class_ids == place
        real, alone = is_it.mean(), is_it[labelling.sample].mean()
        in_group = not part or part[name].low <= is_it[group].mean() <= part[name].high
        yield [abs(ours.share - real), abs(alone - real), ours.low <= real <= ours.high, in_group]


def shares(corpora: Corpora) -> None:
    def line(name: str, means: np.ndarray) -> None:
        ours, alone, covered, in_group = means
        points = f"{100 * ours:.2f}", f"{100 * alone:.2f}"
        row(name, *points, f"{ours / alone:.2f}", f"{covered:.0%}", f"{in_group:.0%}")

    def means(name: str, total: int, way: str, draws: int) -> np.ndarray:
        sheets = _draws(corpora.real(name), draws)
        errors = (_errors(_labelled(sheet, truth, total, way), truth) for sheet, truth, _ in sheets)
        return np.mean([each for of_draw in errors for each in of_draw], axis=0)

    titles = "Error, points", "Labels alone", "Ratio", "Covered", f"In a group of {GROUP}"
    header(f"{LABELS} random labels in up to {ROWS:,} rows, {DRAWS} draws", *titles)
    found = []
    for name in (*SHORT, *TOPICS, "movie_reviews"):
        found.append(means(name, LABELS, "random", DRAWS))
        line(name, found[-1])
    line("Pooled", np.mean(found, axis=0))
    mixed = [means(name, 2 * LABELS, "mixed", 2 * FEW_DRAWS) for name in SHORT]
    line(f"The first five pooled, {2 * LABELS} labels of the mixed queue", np.mean(mixed, axis=0))


def _macro_f1(project: Project, others: Corpus, recipe: Recipe | None = None) -> float:
    places = {name: place for place, name in enumerate(others.classes)}
    verdicts = [
        places.get(name, -1) for name in train(project.corpus, recipe).predict(others.texts)
    ]
    return Metrics(others.class_ids, np.array(verdicts), others.classes).macro.f1


def queue(corpora: Corpora) -> None:
    ways = [(400, "random"), (400, "mixed"), (400, "doubt"), (800, "random")]
    header("Macro F1 on other texts", *(f"{total} {way}" for total, way in ways))
    for name in SHORT[1:]:
        scores = [
            [_macro_f1(_labelled(sheet, truth, *way), others) for way in ways]
            for sheet, truth, others in _draws(corpora.real(name), FEW_DRAWS)
        ]
        row(name, *(f"{score:.2f}" for score in np.mean(scores, axis=0)))


def search(corpora: Corpora) -> None:
    header("Macro F1, 400 random labels", "Reported", "On other texts", "Called a real gain")
    for name in SHORT[1:]:
        scores = []
        for sheet, truth, others in _draws(corpora.real(name), FEW_DRAWS):
            project = _labelled(sheet, truth, 400, "random")
            *_, found = improve(project.labelling(), Recipe())
            assert isinstance(found, Proposal)
            real = (_macro_f1(project, others, recipe) for recipe in (None, found.recipe))
            scores.append([found.before.macro.f1, found.after.macro.f1, *real, found.is_real])
        *f1, called = np.mean(scores, axis=0)
        pairs = (f"{before:.2f} → {after:.2f}" for before, after in (f1[:2], f1[2:]))
        row(name, *pairs, f"{round(called * FEW_DRAWS)} of {FEW_DRAWS}")
