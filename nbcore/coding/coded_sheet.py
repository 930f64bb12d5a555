"""The user's own sheet, handed back with each row's class and the reason for it."""

from collections.abc import Iterator

from nbcore.coding.deciding import deciding_words
from nbcore.coding.project import Project
from nbcore.coding.sheet import BY_USER, FROM
from nbcore.coding.study import Study

COLUMNS = ("label", FROM.format("label"), "in random sample", "probability", "deciding words")
BY_MODEL = "model"
ROWS_AT_ONCE = 1000
ORIGINS = {
    "random": f"{BY_USER}, drawn at random",
    "doubt": f"{BY_USER}, doubted by the model",
    "search": f"{BY_USER}, picked in the table",
    "file": "the file",
}

Table = tuple[list[str], list[list[object]]]  # a header and its rows


def coded_sheet(project: Project, study: Study | None) -> Iterator[float | Table]:
    """Yields the share done, then the table. Without a study, it has only the user's labels."""
    sheet, ours = project.sheet, list(COLUMNS)
    while not set(ours).isdisjoint(sheet.columns):
        ours = [f"new {name}" for name in ours]
    lines: list[list[object]] = [[*line, *[None] * len(ours)] for line in sheet.lines]
    for row, place in enumerate(sheet.places):
        if row % ROWS_AT_ONCE == 0:
            yield row / len(sheet)
        lines[place][len(sheet.columns) :] = _cells(project, study, row)
    yield [*sheet.columns, *ours], lines


def _cells(project: Project, study: Study | None, row: int) -> list[object]:
    label, sampled = project.label(row), "yes" if project.in_sample[row] else "no"
    name, origin = None, None
    if label and label.name:
        name, origin = label.name, ORIGINS[label.how] + ", corrected" * (label.name != label.first)
    elif study:
        name, origin = study.verdict(row), BY_MODEL
    if study is None:
        return [name, origin, sampled, None, None]
    why = study.model.explain(project.sheet.texts[row])
    words = ", ".join(deciding_words(why, name))
    return [name, origin, sampled, study.probabilities[row], words]
