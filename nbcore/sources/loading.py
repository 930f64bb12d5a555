"""Reading a file or a public corpus step by step, as a job that can report its progress."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nbcore.corpus import Corpus
from nbcore.counting import count_terms
from nbcore.counting.bag import Bag
from nbcore.counting.footprint import footprint
from nbcore.errors import InputError
from nbcore.reading import MAX_BYTES, Choices, Reading, Table, interpret, read_table
from nbcore.reading.sources import ZIP
from nbcore.recipe import Recipe
from nbcore.sources.public_corpora import PUBLIC_CORPORA

ZIP_GROWTH = 10  # about how much a zip or a workbook grows when it is unpacked
READING_GROWTH = 10


@dataclass(frozen=True, eq=False)
class Upload:
    """A user's files, and their corrections to the way in which those are read."""

    name: str
    files: list[tuple[str, bytes]] = field(repr=False)
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    choices: Choices = field(default_factory=Choices)

    @property
    def size(self) -> int:
        """About how many bytes there are to read."""
        sizes = (len(data) * (ZIP_GROWTH if data.startswith(ZIP) else 1) for _, data in self.files)
        return sum(sizes)

    def read(self) -> Table:
        return read_table(
            self.files, encoding=self.encoding, separator=self.separator, sheet=self.sheet
        )

    def footprint(self, recipe: Recipe | None) -> int:
        """About how much memory `load_upload` takes, with the copy that a worker sends back."""
        size = min(self.size, MAX_BYTES)
        return READING_GROWTH * size + (footprint(size, 0, recipe) if recipe else 0)


class LoadProgress(NamedTuple):
    """What is being done. The last step holds the results, which share one copy of the texts."""

    share: float
    doing: str
    reading: Reading | None = None
    corpus: Corpus | None = None
    bag: Bag | None = None


def load_upload(upload: Upload, recipe: Recipe | None) -> Iterator[LoadProgress]:
    """With a recipe, the words are counted too."""
    yield LoadProgress(0.1, "Reading the file")
    table = upload.read()
    yield LoadProgress(0.4, f"Checking {len(table.rows):,} rows")
    reading = interpret(table, upload.choices)
    if reading.corpus and recipe:
        yield LoadProgress(0.6, f"Counting the words of {len(reading.corpus):,} texts")
    yield LoadProgress(1, "Done", reading, reading.corpus, _counted(reading.corpus, recipe))


def load_public(key: str, download: bool, recipe: Recipe) -> Iterator[LoadProgress]:
    public = PUBLIC_CORPORA[key]
    if download:
        yield LoadProgress(0, "Connecting")
        yield from (LoadProgress(0.7 * share, "Downloading") for share in public.download())
    yield LoadProgress(0.7, "Reading")
    corpus = public.load()
    yield LoadProgress(0.85, f"Counting the words of {len(corpus):,} texts")
    yield LoadProgress(1, "Done", None, corpus, _counted(corpus, recipe))


def _counted(corpus: Corpus | None, recipe: Recipe | None) -> Bag | None:
    if corpus is None or recipe is None:
        return None
    _ = corpus.digest, corpus.originals  # worked out here, they travel with the corpus
    try:
        return count_terms(corpus, recipe.up_to("ngram_range"))
    except InputError:  # the settings are at fault, not the file, and each page will say so
        return None
