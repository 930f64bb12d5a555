"""What a workbook holds, and where: a word has the same row on every sheet that lists words."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from nbcore.export.workbook.sheet import DECIMAL, QUIET, WHOLE, Sheet, letters
from nbcore.model import Explanation

GROUP, HEADER, TOTAL, FIRST = 5, 6, 7, 8  # rows
# Up to these sizes every training text has a column, and every word of the vocabulary a row.
WHOLE_TEXTS, WHOLE_CELLS = 60, 10_000


class Plan:
    def __init__(self, why: Explanation, colours: Mapping[str, str]) -> None:
        model, features, recipe = why.model, why.model.features, why.model.recipe
        assert model.fractions is not None
        self.why, self.colours, self.fractions = why, colours, model.fractions
        self.model, self.features, self.recipe = model, features, recipe
        self.is_bernoulli = recipe.kind.counts == "texts"
        self.is_complement = recipe.kind.counts == "others"
        texts = len(features.rows)
        self.is_whole = texts <= WHOLE_TEXTS and texts * features.size <= WHOLE_CELLS

        self.weighting = "binary" if self.is_bernoulli else recipe.weighting
        self.shape = DECIMAL if self.weighting == "tfidf" else WHOLE  # of a weighted count
        self.value_sheets = ["Counts"]  # from the counts to the values that the classifier sees
        if self.weighting == "binary":
            self.value_sheets += ["Presence"]
        elif self.weighting == "tfidf":
            self.value_sheets += ["TF-IDF"] + ["Unit length"] * (recipe.tfidf_form != "textbook")

        # The vocabulary's columns that the sentence lacks, and those that have rows.
        self.others = np.delete(np.arange(features.size), why.columns)
        self.columns = np.append(why.columns, self.others) if self.is_whole else why.columns
        # The row after the words, for "all other words". With it, no range is ever empty.
        self.end = FIRST + len(self.columns)

        # The training texts that have columns, class by class, as places in `features.rows`.
        self.texts = np.argsort(features.labels, kind="stable")[: None if self.is_whole else 0]
        # These two have the sentence first, and then each of those texts.
        self.text_letters = letters(2, 1 + len(self.texts))
        sentence = np.pad(why.counts, (0, len(self.columns) - len(why.counts)))
        in_texts = features.counts[self.texts][:, self.columns].toarray()
        self.counts = csr_array(np.vstack([sentence, in_texts]))

    def down(self, column: str) -> str:
        return f"{column}${FIRST}:{column}${self.end}"

    def rows(self) -> Iterator[tuple[int, int]]:
        """Each word's place in `columns`, and its row."""
        return enumerate(range(FIRST, self.end))

    def span(self, index: int) -> tuple[str, str]:
        """The first and the last column of one class's texts."""
        sizes = self.features.class_sizes
        before = sizes[:index].sum()
        return self.text_letters[before + 1], self.text_letters[before + sizes[index]]

    def class_letters(self, first: int, block: int = 0) -> list[str]:
        classes = len(self.model.classes)
        return letters(first + block * classes, classes)

    def colour(self, name: str) -> str:
        return self.colours.get(name, QUIET)

    def underline(self, name: str) -> dict[str, Any]:
        return {"bottom": 5, "bottom_color": self.colour(name)}

    def write_words(self, sheet: Sheet, last_column: str, total: str = "Total") -> None:
        """The frame of a sheet that lists words."""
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
