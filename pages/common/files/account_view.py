"""What was made of a file: its first rows, and an account of all the others."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from nbcore.reading import Candidate, Reading, Remark
from pages.common.markup import (
    Content,
    Html,
    b,
    div,
    join,
    p,
    quote,
    small,
    span,
    table,
    tag,
    token,
)
from pages.common.numbers import plural

PREVIEW_ROWS = 6
PREVIEW_COLUMNS = 6
MOST_LISTED = 50
CLASSES_SHOWN = 6


def preview(reading: Reading) -> Html:
    """The first rows, with the columns that are in use first."""
    roles = dict.fromkeys(reading.text_columns, "texts") | {reading.label_column: "labels"}
    places = sorted(range(len(reading.columns)), key=lambda at: reading.columns[at] not in roles)
    shown = places[: max(PREVIEW_COLUMNS, len(roles))]
    header = [
        [quote(name, 30), " ", token(f"the {roles[name]}", "changed") if name in roles else None]
        for name in (reading.columns[at] for at in shown)
    ]
    rows = (
        [reading.table.row_number(line) or "", *(quote(row[at], 110) for at in shown)]
        for line, row in islice(zip(reading.lines, reading.rows, strict=True), PREVIEW_ROWS)
    )
    hidden = len(places) - len(shown)
    unit = "row" if reading.table.inner_lines else reading.table.unit
    return join(
        table([unit.capitalize(), *header], rows, "First rows", "prose preview"),
        small(f"And {plural(hidden, 'more column')}.") if hidden else None,
    )


def account(reading: Reading) -> Html:
    if reading.table.question:  # no row has been read yet
        return join()
    told, tool = reading.account, reading.table.declared.tool
    out = f"{len(told.left_out):,} left out" if told.left_out else "none left out"
    origin = f" The file is laid out as {tool} saves it." if tool else None
    parts: list[Content] = [div(b(plural(told.rows_read, "row"), " read"), ", ", out, ".", origin)]
    for reason, count in Counter(remark.reason for remark in told.left_out).most_common(10):
        remarks = [remark for remark in told.left_out if remark.reason == reason]
        places = ", ".join(remark.place for remark in remarks[:3]) + ", …" * (count > 3)
        what = "row" if remarks[0].line else "sheet" if reading.table.sheet else "file"
        parts.append(_more(f"{plural(count, what)}: {reason} ({places})", _remarks(remarks), count))
    if told.repaired:
        summary = f"{plural(len(told.repaired), 'row')} needed mending, and could be read"
        parts.append(_more(summary, _remarks(told.repaired), len(told.repaired)))
    if told.merged:
        merges = [join(_labels(others), " → ", token(name)) for name, others in told.merged.items()]
        parts.append(div("Merged for case or spaces: ", join(merges[:10], between="; ")))
    if told.duplicates:
        copies = plural(told.duplicates, "duplicate text")
        parts.append(div(f"{copies}, kept."))
    if told.conflicts:
        listed = islice(told.conflicts.items(), MOST_LISTED)
        rows = [[quote(text, 110), _labels(labels)] for text, labels in listed]
        inside = table(["Text", "Labels"], rows, "Conflicting labels", "prose")
        summary = f"{plural(len(told.conflicts), 'text')} with conflicting labels, kept"
        parts.append(_more(summary, inside, len(told.conflicts)))
    if told.small_classes and reading.corpus:
        lone = _labels(told.small_classes)
        parts.append(div("Only one text, so learnt from but never tested: ", lone))
    return div(parts, css="account")


def candidate_card(candidate: Candidate) -> Html:
    """One way to read a file: its class counts and its first rows."""
    sizes = Counter(candidate.class_sizes)
    counts = [span(token(name), f" ({size:,})") for name, size in sizes.most_common(CLASSES_SHOWN)]
    more = len(sizes) - len(counts)
    rows = (
        tag("li", quote(text, 60 if label else 120), token(label) if label else None)
        for text, label in candidate.rows
    )
    return div(
        p(b(quote(candidate.title, 120))),
        div(counts, f"and {more:,} more" if more else None, css="counts") if sizes else None,
        tag("ul", rows, aria_label="First rows"),
        css="candidate",
    )


def _labels(names: Sequence[str]) -> Html:
    return join(map(token, names[:10]), "…" if len(names) > 10 else None, between=" ")


def _remarks(remarks: Sequence[Remark]) -> Html:
    rows = (
        [remark.place, quote(remark.content, 110), remark.reason]
        for remark in remarks[:MOST_LISTED]
    )
    return table(["Where", "What it holds", "Why"], rows, "Rows", "prose")


def _more(summary: str, inside: Html, count: int) -> Html:
    rest = small(f"The first {MOST_LISTED} of {count:,}.") if count > MOST_LISTED else None
    return tag("details", tag("summary", summary), inside, rest)
