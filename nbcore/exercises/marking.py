"""A class's hand-ins, marked again from their seeds and answers."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from nbcore.errors import InputError
from nbcore.exercises.catalogue import CHALLENGES, EXERCISES, KINDS
from nbcore.exercises.hand_in import read_hand_in
from nbcore.exercises.progress import Progress
from nbcore.exercises.slips import Slip
from nbcore.reading.folders import HIDDEN
from nbcore.reading.sources import unpack

File = tuple[str, bytes]
Row = list[str | int | None]

MOST_FILES = 1000
SLIP_COLUMNS = ["Slip", "Students", "Times", "Exercises"]


@dataclass
class Marked:
    """One file. Without `progress` it does not count, and the note says why."""

    file: str
    progress: Progress | None = None
    note: str = ""
    marks: dict[str, int | None] = field(default_factory=dict)
    first_time: set[str] = field(default_factory=set)  # the kinds that were right at once
    slips: list[tuple[Slip, str]] = field(default_factory=list)  # each with its kind of exercise


def mark_files(uploads: Sequence[File]) -> Iterator[tuple[Marked, int]]:
    """Each file as it is marked, with the number of files. A zip stands for the files in it."""
    found = _read_all(uploads)
    _compare([one for one in found if one.progress])
    for one in found:
        if one.progress:
            tries = {kind: one.progress.judged(kind) for kind in KINDS}
            one.marks = {kind: one.progress.mark(kind) for kind in KINDS}
            one.first_time = {kind for kind, tried in tries.items() if tried and tried[0].right}
            one.slips = [(t.slip, kind) for kind in KINDS for t in tries[kind] if t.slip]
        yield one, len(found)


def mark_columns(kinds: Collection[str] = KINDS) -> list[str]:
    totals = f"Mark out of {len(kinds)}", "Exercises", "Challenges", "Right first time", "Hints"
    titles = (KINDS[kind].title for kind in kinds)
    return ["Name", *totals, "Commonest slip", "Note", "Seed", "File", *titles]


def marks_table(files: Sequence[Marked], kinds: Collection[str] = KINDS) -> list[Row]:
    """A row for every file, by name; those that do not count come last, with no mark.
    Only work on `kinds` is marked, as for homework."""
    rows = (_row(one, kinds) for one in files)
    return sorted(rows, key=lambda row: (row[1] is None, str(row[0]).casefold()))


def slips_table(files: Sequence[Marked]) -> list[Row]:
    """The slips that most students made come first."""
    students = Counter(slip for one in files for slip in {slip for slip, _ in one.slips})
    made = [pair for one in files for pair in one.slips]
    rows: list[Row] = []
    for slip in sorted(students, key=lambda slip: (-students[slip], slip.title)):
        kinds = Counter(kind for each, kind in made if each is slip)
        where = ", ".join(KINDS[kind].title for kind, _ in kinds.most_common())
        rows.append([slip.title, students[slip], kinds.total(), where])
    return rows


def _read_all(uploads: Sequence[File]) -> list[Marked]:
    found: list[Marked] = []
    for name, data in uploads:
        try:
            inside = unpack(data) if name.lower().endswith(".zip") else {}
        except InputError as error:
            found.append(Marked(name, note=str(error)))
            continue
        files = [(f"{name}/{at}", each) for at, each in inside.items() if not HIDDEN.search(at)]
        files = files or [(name, data)]
        if len(found) + len(files) > MOST_FILES:
            raise InputError(f"That is over {MOST_FILES:,} files. Mark them in smaller groups.")
        found += [_read(*file) for file in files]
    return found


def _read(name: str, data: bytes) -> Marked:
    try:
        return Marked(name, read_hand_in(data))
    except InputError as error:
        return Marked(name, note=str(error))


def _compare(files: list[Marked]) -> None:
    """Set aside copies and earlier saves. What only looks alike is marked, and pointed out."""
    counted: list[tuple[Marked, Progress, str]] = []
    for one in sorted(files, key=lambda one: -(one.progress.steps if one.progress else 0)):
        mine = one.progress
        assert mine is not None
        name = " ".join(mine.name.casefold().split())
        for first, theirs, their_name in counted:
            if name and name == their_name and theirs.continues(mine):
                what = "A copy" if mine.steps == theirs.steps else "An earlier save"
                one.progress, one.note = None, f"{what} of {first.file}: not counted again."
                break
        else:
            counted.append((one, mine, name))
    for one, mine, name in counted:
        others = [entry for entry in counted if entry[0] is not one]
        alike = {
            "seed": [other.file for other, theirs, _ in others if theirs.seed == mine.seed],
            "name": [other.file for other, _, their_name in others if name and their_name == name],
        }
        one.note = " ".join(
            f"Same {what} as {names[0]}" + (f" and {len(names) - 1} more." if names[1:] else ".")
            for what, names in alike.items()
            if names
        )


def _row(one: Marked, kinds: Collection[str]) -> Row:
    if one.progress is None:
        return [{"Note": one.note, "File": one.file}.get(column) for column in mark_columns(kinds)]
    marks = {kind: one.marks[kind] for kind in kinds}
    solved = [sum(marks.get(kind) or 0 for kind in group) for group in (EXERCISES, CHALLENGES)]
    hints = sum(each.hint for kind in kinds for each in one.progress.work.get(kind, []))
    commonest = Counter(slip.title for slip, kind in one.slips if kind in kinds).most_common(1)
    name, slip = one.progress.name.strip() or one.file, commonest[0][0] if commonest else None
    totals = [sum(solved), *solved, len(one.first_time & marks.keys()), hints]
    return [name, *totals, slip, one.note, one.progress.seed, one.file, *marks.values()]
