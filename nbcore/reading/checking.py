"""Check a reading before it is used. Where another is as fair, ask which is meant."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress, islice

from nbcore.corpus import MAX_CLASSES, Corpus
from nbcore.errors import InputError
from nbcore.reading import names, sense
from nbcore.reading.choices import Candidate, Choices, Problem
from nbcore.reading.classes import MAX_SPELLINGS
from nbcore.reading.columns import DATE, NAMED_AS_LABEL, NUMBER, Column
from nbcore.reading.labels import several_labels, spelling_key
from nbcore.reading.meaning import Reading, Roles, read_rows
from nbcore.reading.table import Table

FIRST_ROWS = 4
MOST_CANDIDATES = 6


def interpret(table: Table, choices: Choices | None = None) -> Reading:
    """Raises only for a choice that names no row or column; other trouble is in `problem`."""
    choices = Choices() if choices is None or table.question else choices
    reading = read_rows(table, choices)
    if problem := table.question or find_problem(reading, choices):
        candidates = (_tried(table, choices, one) for one in problem.candidates[:MOST_CANDIDATES])
        return replace(reading, problem=replace(problem, candidates=tuple(candidates)))
    labels = reading.labels
    return replace(reading, corpus=Corpus(compress(reading.texts, labels), filter(None, labels)))


def find_problem(reading: Reading, choices: Choices) -> Problem | None:
    roles = reading.roles
    if not reading.texts:
        return Problem("no texts", "No texts were found. Check the header row and the text column.")
    if not reading.account.class_sizes and len(roles.fair_labels) < 2:
        return _no_labels(reading)
    if reading.table.declared.verbatim:
        return _class_count(reading, trusted=True)
    label = roles.layout.columns[roles.label or 0]
    chosen = choices.label_column is not None
    return (
        _text_in_doubt(roles)
        or (None if chosen else _label_in_doubt(reading))
        or _class_count(reading, trusted=chosen and label.label_rank >= NAMED_AS_LABEL)
        or (_first_row_in_doubt(reading) if choices.header_row is None else None)
        or _mark_in_doubt(reading, choices)
    )


def _tried(table: Table, choices: Choices, candidate: Candidate) -> Candidate:
    """The candidate with its first rows and its class counts."""
    if candidate.rows:
        return candidate
    try:
        return with_rows(candidate, read_rows(table, replace(choices, **candidate.settings)))
    except InputError:  # such as `group_ratings`, where this column holds no ratings
        return candidate


def with_rows(candidate: Candidate, reading: Reading) -> Candidate:
    rows = compress(zip(reading.texts, reading.labels, strict=True), reading.labels)
    first = tuple(islice(rows, FIRST_ROWS))
    return replace(candidate, rows=first, class_sizes=reading.account.class_sizes)


def _columns(roles: Roles, argument: str, positions: Iterable[int]) -> tuple[Candidate, ...]:
    titles = (roles.layout.names[at] for at in positions)
    return tuple(Candidate(title, {argument: title}) for title in titles)


def which(what: str, candidates: tuple[Candidate, ...]) -> Problem:
    *most, last = (f"“{candidate.title}”" for candidate in candidates[:20])
    message = f"Which {what}? It could be {', '.join(most)} or {last}."
    return Problem("question", message, candidates)


def _no_labels(reading: Reading, why: str = "", anyway: tuple[Candidate, ...] = ()) -> Problem:
    titles = {spelling_key(cell) for cell in reading.table.titles} - {""}
    if len(titles) > 1 and titles <= names.CLASSES:
        return Problem(
            "no labels",
            "This table has a column for each class. "
            "Put all the texts in one column, and the label of each beside it.",
        )
    texts = len(reading.texts)
    return Problem(
        "no labels",
        f"No labels were found for the {texts:,} text{'s' * (texts != 1)}{why}. "
        "Choose or add a label column, or classify or label the texts.",
        anyway,
    )


def _text_in_doubt(roles: Roles) -> Problem | None:
    candidates = _columns(roles, "text_columns", roles.fair_texts)
    if len(candidates) > 1:
        return which("column holds the texts", candidates)
    column = roles.layout.columns[roles.texts[0]]
    what = sense.not_texts(column)
    if len(roles.layout.columns) > 2 and column.text_rank < 2 and sense.is_few_words(column):
        what = "the same few words"  # a table of measurements or attributes
    if candidates and what:
        message = f"No texts were found: the column “{candidates[0].title}” holds {what}."
        return Problem("no texts", message, candidates)
    return None


def _label_in_doubt(reading: Reading) -> Problem | None:
    roles, found = reading.roles, reading.found_labels
    columns = roles.layout.columns
    candidates = _columns(roles, "label_column", roles.fair_labels)
    flags = [column for column in columns if column.values.keys() == {"0", "1"}]
    if len(candidates) > 1:
        question = which("column holds the classes", candidates)
        if len(flags) > 2 and columns[roles.fair_labels[0]] in flags:
            why = f"This looks like a multi-label file: it has {len(flags)} columns of 0 and 1."
            return replace(question, message=f"{why} {question.message}")
        return question
    joiner = reading.table.declared.joiner
    if len(found) <= MAX_SPELLINGS and (example := several_labels(found, joiner)):
        return Problem(
            "several labels",
            f"This is a multi-label file: one text is labelled {example[:80]}. "
            "Keep one label for each text.",
        )
    what = sense.not_labels(columns[roles.fair_labels[0]])
    lone = len(reading.account.small_classes)
    if not what and lone > max(4, reading.account.rows_read / 2) and not _all_differ(reading):
        what = "mostly classes of one text each"
    if what and len(found) > 1:
        anyway = candidates if len(found) <= MAX_CLASSES else ()
        return _no_labels(reading, f": the column “{reading.label_column}” holds {what}", anyway)
    return None


def _all_differ(reading: Reading) -> bool:
    return len(reading.account.class_sizes) > max(4, 0.9 * reading.account.rows_read)


def _class_count(reading: Reading, trusted: bool) -> Problem | None:
    sizes = reading.account.class_sizes
    if len(sizes) == 1:
        (only,) = sizes
        return Problem("one class", f"There is only one class ({only[:80]}): training needs two.")
    if len(sizes) > MAX_CLASSES or (_all_differ(reading) and not trusted):
        return Problem(
            "too many classes",
            f"The column {reading.label_column!r} has {len(sizes):,} different values in "
            f"{len(reading.texts):,} rows, so it looks like an id, a date or a text. Choose a "
            f"label column whose values repeat; the limit is {MAX_CLASSES} classes.",
        )
    return None


def _first_row_in_doubt(reading: Reading) -> Problem | None:
    """A first row with a class of its own may be a header that was missed, or a second one."""
    table, label = reading.table, reading.labels[0]
    if table.names or table.declared.titles or reading.account.small_classes != (label,):
        return None
    sizes = sorted(reading.account.class_sizes.values())
    others = [Column("", column.sample[1:]) for column in reading.roles.layout.columns]
    words_among_numbers = any(
        cell.strip()
        and len(column.cells) > 2
        and column.mostly(kind)
        and not kind.match(cell.strip())
        for cell, column in zip(reading.rows[0], others, strict=True)
        for kind in (NUMBER, DATE)
    )
    ordinary = spelling_key(label) in names.CLASSES | names.MISSING or NUMBER.fullmatch(label)
    titled = names.is_column_name(label) and sizes[1] > 1
    if ordinary or not (words_among_numbers or titled or sizes[1] >= 10):
        return None
    place = table.place(reading.lines[0]).capitalize()
    question = f"{place} is unlike the other rows: only it is labelled “{label[:80]}”."
    header = Candidate(f"{place} is a header", {"header_row": reading.lines[0]})
    text = Candidate(f"{place} is a text", {"header_row": reading.header_row})
    return Problem("question", f"{question} Is it a header?", (header, text))


def _mark_in_doubt(reading: Reading, choices: Choices) -> Problem | None:
    """NA and the like, in a format that has no mark for "no label"."""
    if reading.table.declared.marks_missing or choices.group_ratings:
        return None
    settled = {spelling_key(str(label)) for label in choices.classes}
    marks = sense.odd_marks(reading.found_labels)
    if not (marks := [mark for mark in marks if spelling_key(mark) not in settled]):
        return None
    question = f"Does “{marks[0]}” mean that a text has no label, or is it a class?"
    gone = Candidate("It means no label", {"classes": {**choices.classes, **dict.fromkeys(marks)}})
    kept = Candidate("It is a class", {"classes": {**choices.classes, **{m: m for m in marks}}})
    return Problem("question", question, (gone, kept))
