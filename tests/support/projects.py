"""Sheets whose true labels are known, and a user who gives them."""

import numpy as np

from nbcore import Recipe, load_sample
from nbcore.coding.opening import open_upload
from nbcore.coding.project import Project
from nbcore.coding.sheet import Sheet
from nbcore.coding.study import study
from nbcore.coding.work import Work
from nbcore.reading import Choices
from nbcore.sources.loading import Upload
from tests.support.reading_cases import as_csv


def project_of(texts, given=None, classes=()):
    sheet = Sheet("mine.csv", ["text"], list(zip(texts)), ["text"], "", given or [""] * len(texts))
    return Project(sheet, Work.on(sheet).with_classes(*classes))


def answered(project, truth, rows, how="random"):
    """A label of None skips the row."""
    work = project.work
    for row in rows:
        work = work.with_answer(int(row), truth[row], how)
    return Project(project.sheet, work)


def drawn(project, truth, count):
    return answered(project, truth, project.next_drawn(count))


def studied(project, recipe=None, teacher=None):
    return next(study(project.labelling(teacher), recipe or Recipe()))


def made_up(size, shares, seed, telling=0.5):
    """Texts of six words, of which about `telling` belong to the text's class."""
    rng = np.random.default_rng(seed)
    labels = rng.choice(list(shares), size, p=list(shares.values())).tolist()
    own, numbers = rng.random((size, 6)) < telling, rng.integers(40, size=(size, 6))
    texts = [
        " ".join(f"{label if tells else 'w'}{n}" for tells, n in zip(*row, strict=True))
        for label, *row in zip(labels, own, numbers, strict=True)
    ]
    return texts, labels


def opened(content, name="survey.csv", **choices):
    content = content.encode() if isinstance(content, str) else content
    *_, opening = open_upload(Upload(name, [(name, content)], choices=Choices(**choices)))
    return opening


def survey(labelled=0, rows=500):
    """The news sample as a survey's export, and each text's true class."""
    news = load_sample("news")
    order = np.random.default_rng(0).permutation(len(news))[:rows]
    lines = [
        (n + 1, ["North", "South", "East"][n % 3], news.texts[at], news.labels[at] * (n < labelled))
        for n, at in enumerate(order.tolist())
    ]
    table = as_csv([("id", "site", "answer", "label"), *lines])
    return table, dict(zip(news.texts, news.labels, strict=True))
