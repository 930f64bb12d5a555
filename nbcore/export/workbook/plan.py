"""What a workbook holds, and where: a word has the same row on every sheet that lists words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from nbcore.bayes import Fractions
from nbcore.corpus import Indices
from nbcore.export.workbook.sheet import DECIMAL, QUIET, WHOLE, Sheet, letters
from nbcore.features import Features
from nbcore.lazy import cached_property
from nbcore.model import Explanation, Model
from nbcore.recipe import Recipe

GROUP, HEADER, TOTAL, FIRST = 5, 6, 7, 8  # rows
# Up to these sizes every training text has a column, and every word of the vocabulary a row.
WHOLE_TEXTS, WHOLE_CELLS = 60, 10_000


@dataclass(frozen=True, eq=False)
class Plan:
    why: Explanation
    colours: Mapping[str, str]

    @property
    def model(self) -> Model:
        return self.why.model

    @property
    def features(self) -> Features:
        return self.model.features

    @property
    def recipe(self) -> Recipe:
        return self.model.recipe

    @property
    def fractions(self) -> Fractions:
        assert self.model.fractions is not None
        return self.model.fractions

    @property
    def is_bernoulli(self) -> bool:
        return self.recipe.kind.counts == "texts"

    @property
    def is_complement(self) -> bool:
        return self.recipe.kind.counts == "others"

    @cached_property
    def is_whole(self) -> bool:
        texts = len(self.features.rows)
        return texts <= WHOLE_TEXTS and texts * self.features.size <= WHOLE_CELLS

    @property
    def weighting(self) -> str:
        return "binary" if self.is_bernoulli else self.recipe.weighting

    @property
    def shape(self) -> str:
        """The number format of a weighted count."""
        return DECIMAL if self.weighting == "tfidf" else WHOLE

    @cached_property
    def value_sheets(self) -> list[str]:
        """From the counts to the values that the classifier sees."""
        if self.weighting == "tfidf":
            return ["Counts", "TF-IDF"] + ["Unit length"] * (self.recipe.tfidf_form != "textbook")
        return ["Counts"] + ["Presence"] * (self.weighting == "binary")

    @cached_property
    def others(self) -> Indices:
        """The vocabulary's columns that the sentence lacks."""
        return np.delete(np.arange(self.features.size), self.why.columns)

    @cached_property
    def columns(self) -> Indices:
        """The words that have rows: the sentence's come first."""
        return np.append(self.why.columns, self.others) if self.is_whole else self.why.columns

    @cached_property
    def end(self) -> int:
        """The row after the words, for "all other words". With it, no range is ever empty."""
        return FIRST + len(self.columns)

    def down(self, column: str, sheet: str | None = None) -> str:
        return f"{f'{sheet}!' if sheet else ''}{column}${FIRST}:{column}${self.end}"

    def rows(self) -> Iterator[tuple[int, int]]:
        """Each word's place in `columns`, and its row."""
        return enumerate(range(FIRST, self.end))

    @cached_property
    def texts(self) -> Indices:
        """The training texts that have columns, class by class, as places in `features.rows`."""
        return np.argsort(self.features.labels, kind="stable")[: None if self.is_whole else 0]

    @cached_property
    def text_letters(self) -> list[str]:
        """The sentence's column, then each text's."""
        return letters(2, 1 + len(self.texts))

    @cached_property
    def spans(self) -> list[tuple[str, str]]:
        """The first and the last column of each class's texts."""
        ends = np.cumsum(self.features.class_sizes)
        starts = ends - self.features.class_sizes + 1
        names = self.text_letters
        return [(names[start], names[end]) for start, end in zip(starts, ends, strict=True)]

    @cached_property
    def counts(self) -> csr_array:
        """The sentence and then each text × the words that have rows."""
        sentence = np.pad(self.why.counts, (0, len(self.columns) - len(self.why.counts)))
        texts = self.features.counts[self.texts][:, self.columns].toarray()
        return csr_array(np.vstack([sentence, texts]))

    def class_letters(self, first: int, block: int = 0) -> list[str]:
        classes = len(self.model.classes)
        return letters(first + block * classes, classes)

    def colour(self, name: str) -> str:
        return self.colours.get(name, QUIET)

    def underline(self, name: str) -> dict[str, Any]:
        return {"bottom": 5, "bottom_color": self.colour(name)}

    def write_words(self, sheet: Sheet, last_column: str, total: str = "Total") -> None:
        """The frame of a sheet that lists words."""
        sheet.page.set_column("A:A", 22)
        sheet.page.set_column(f"B:{last_column}", 15)
        sheet.page.freeze_panes(TOTAL, 1)
        sheet.text(f"A{HEADER}", "Word", "header", align="left")
        sheet.text(f"A{TOTAL}", total, "total")
        for (place, row), word in zip(self.rows(), self.features.names(self.columns), strict=True):
            shown = word if word.strip() == word else word.replace(" ", "␣")
            sheet.text(f"A{row}", shown, "bold" if place < len(self.why.columns) else "text")

    def write_classes(self, sheet: Sheet, columns: list[str], group: str) -> None:
        sheet.text(f"{columns[0]}{GROUP}", group, "bold", indent=1)
        for letter, name in zip(columns, self.model.classes, strict=True):
            sheet.text(f"{letter}{HEADER}", name, "header", **self.underline(name))
