"""All that a user has done to a sheet. It is small, and holds none of the texts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from nbcore.coding.sheet import Sheet
from nbcore.corpus import MAX_CLASSES
from nbcore.errors import InputError
from nbcore.reading.labels import spelling_key
from nbcore.recipe import Recipe
from nbcore.text.labels import visible

How = Literal["random", "doubt", "search", "file"]  # how a row came to be labelled
LONGEST_NAME = 80


class Label(NamedTuple):
    name: str | None  # None: the row was skipped
    first: str | None  # before any correction
    how: How
    checked: bool = False  # the user has looked at it again


@dataclass(frozen=True)
class Work:
    name: str  # of the sheet
    texts_digest: str
    seed: int  # of the one shuffle
    classes: tuple[str, ...] = ()
    labels: Mapping[int, Label] = field(default_factory=dict)  # by row, the latest last
    renamed: Mapping[str, str] = field(default_factory=dict)  # former names, such as the file's
    file_is_random: bool | None = None  # None until the user says
    borrows: bool = False  # the corpus in hand teaches too
    search: Mapping[str, Any] | None = None  # the search that chose a recipe, for the report
    withdrawn: Mapping[int, str] = field(default_factory=dict)  # first answers that were undone
    revisions: tuple[str, ...] = ()  # to the classes once labelling had begun, for the report

    @classmethod
    def on(cls, sheet: Sheet) -> "Work":
        digest = sheet.texts_digest
        return cls(sheet.name, digest, int(digest[:7], 16), sheet.given_classes)

    def moved_to(self, sheet: Sheet) -> "Work":
        """For a file with the same texts, which may bring other labels."""
        given = (self.renamed.get(name, name) for name in sheet.given_classes)
        return replace(self, name=sheet.name).with_classes(*given)

    def search_that_chose(self, recipe: Recipe) -> Mapping[str, Any] | None:
        return self.search if self.search and Recipe(**self.search["recipe"]) == recipe else None

    def with_classes(self, *names: str) -> "Work":
        classes = tuple(dict.fromkeys([*self.classes, *names]))
        if len(classes) > MAX_CLASSES:
            raise InputError(f"The limit is {MAX_CLASSES} classes.")
        return replace(self, classes=classes)

    def with_typed_classes(self, typed: str) -> "Work":
        """Names with commas between them. Another spelling of a class is that class."""
        work = self
        for name in [part for part in typed.split(",") if part.strip()] or [""]:
            name = _tidy(name)
            if not work._spelt_like(name):
                late = [f"“{name}” was added"] * bool(work.labels or work.file_is_random)
                work = replace(work.with_classes(name), revisions=(*work.revisions, *late))
        return work

    def new_name(self, old: str, typed: str) -> str:
        new = typed if typed in self.classes else _tidy(typed)
        return self._spelt_like(new, but=old) or new

    def with_name(self, old: str, typed: str) -> "Work":
        """Rename a class. Giving it another's name merges the two."""
        new = self.new_name(old, typed)

        def now(name: Any) -> Any:
            return new if name == old else name

        merges = new != old and new in self.classes
        return replace(
            self,
            classes=tuple(now(name) for name in self.classes if not (merges and name == old)),
            labels={
                row: label._replace(name=now(label.name), first=now(label.first))
                for row, label in self.labels.items()
            },
            renamed={old: new} | {was: now(name) for was, name in self.renamed.items()},
            withdrawn={row: now(name) for row, name in self.withdrawn.items()},
            revisions=self.revisions + (f"“{old}” was merged into “{new}”",) * merges,
        )

    def with_answer(self, row: int, name: str | None, how: How) -> "Work":
        """A row's first label, or None to skip it. The class may have been renamed meanwhile."""
        if name is not None and name not in self.classes:
            name = self.renamed.get(name, name)
        was = self.labels.get(row)
        if was and was.how == "random":  # it was skipped, and is still the row that was drawn
            how = "random"
        work = self if name is None else self.with_classes(name)
        first = name and self.withdrawn.get(row, name)
        return work.with_label(row, Label(name, first, how))

    def with_label(self, row: int, label: Label | None) -> "Work":
        labels = dict(self.labels)
        labels.pop(row, None)
        work = replace(self, labels=labels | {row: label} if label else labels)
        return work._withdrawing(self, [row])

    def in_place_of(self, undone: "Work") -> "Work":
        """This work, when Undo goes back to it."""
        if undone.texts_digest != self.texts_digest:
            return self
        return self._withdrawing(undone, undone.labels)

    def _withdrawing(self, before: "Work", rows: Iterable[int]) -> "Work":
        """Undo keeps a first answer: the model's guess, shown after it, may sway the next."""
        labels = ((row, before.labels[row]) for row in rows if row in before.labels)
        given = {row: was.first for row, was in labels if was.how in ("random", "doubt")}
        withdrawn = {
            row: name
            for row, name in (given | {**before.withdrawn, **self.withdrawn}).items()
            if name and name in self.classes and not (row in self.labels and self.labels[row].name)
        }
        return replace(self, withdrawn=withdrawn)

    def _spelt_like(self, name: str, but: str | None = None) -> str | None:
        if name in self.classes:
            return name
        same = (each for each in self.classes if spelling_key(each) == spelling_key(name))
        return next((each for each in same if each != but), None)


def _tidy(typed: str) -> str:
    name = " ".join(visible(typed).split())
    if not name:
        raise InputError("Type a name for the class.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A class's name can have up to {LONGEST_NAME} characters.")
    return name
