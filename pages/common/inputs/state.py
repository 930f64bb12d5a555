"""What one user has chosen: a corpus, a recipe, a text, perhaps a project. The rest is derived."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import streamlit as st

from nbcore.coding.project import Project
from nbcore.coding.sheet import Sheet
from nbcore.coding.work import Work
from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.recipe import Recipe
from nbcore.samples import MODEL_WRITTEN, SAMPLES, load_sample
from nbcore.splitting import hold_out

Kind = Literal["sample", "typed", "upload", "public", "project"]
Scene = dict[str, Any]  # some parts of the inputs, by name (see history.py)

KEPT_CHARACTERS = 2_000_000  # the most in a corpus that a browser tab keeps through a reload


@dataclass(frozen=True)
class Source:
    """A corpus, and where it came from."""

    corpus: Corpus
    name: str  # may be a user's text, such as a file's name
    kind: Kind
    positive: str | None = None  # the user's word, where the class names do not say
    negative: str | None = None
    origin: str | None = None  # the sample or public corpus that its texts came from
    original: "Source | None" = None  # what it is an edited copy of

    @property
    def title(self) -> str:
        return SAMPLES[self.name].title if self.kind == "sample" else self.name

    @property
    def model_written(self) -> bool:
        name = self.name if self.kind == "sample" else self.origin
        return name in SAMPLES and SAMPLES[name].credit == MODEL_WRITTEN


def sample(name: str) -> Source:
    return Source(load_sample(name), name, "sample")


@dataclass
class Inputs:
    chosen: Source = field(default_factory=lambda: sample("reviews"))
    recipe: Recipe = field(default_factory=Recipe)
    text: str = SAMPLES["reviews"].sentence
    suggested: bool = True  # the text is ours, so another corpus may bring its own
    owned: tuple[Source, ...] = ()  # the user's own corpora, the latest first
    taught: tuple[Source, ...] = ()  # those inside the user's own lesson
    sheet: Sheet | None = None  # of My data
    work: Work | None = None  # on that sheet; it outlasts one that the browser could not keep
    lost: str | None = None  # the name of a corpus that the browser could not keep
    before: tuple[Source, Recipe] | None = None  # before the last change, to show what moved
    kept: dict[str, Any] = field(default_factory=dict)  # JSON values that survive a reload
    drawn: dict[str, Any] = field(default_factory=dict)  # picked at random; `kept` after a reload
    from_link: bool = False
    page: str = "start"
    last_seen: Scene = field(default_factory=dict)
    undoable: list[Scene] = field(default_factory=list)  # the parts that each step replaced
    redoable: list[Scene] = field(default_factory=list)
    _project: Project | None = None

    @property
    def project(self) -> Project | None:
        if not (self.sheet and self.work):
            return None
        known = self._project  # with all that it has worked out
        if not (known and known.sheet is self.sheet and known.work is self.work):
            self._project = Project(self.sheet, self.work)
        return self._project

    @property
    def project_source(self) -> Source | None:
        """The project's labelled rows, if they can be trained on."""
        if self.project and self.project.can_teach:
            return Source(self.project.corpus, self.project.sheet.name, "project")
        return None

    @property
    def source(self) -> Source:
        """The corpus in hand. A project's follows its labels, so `chosen` holds no copy of it."""
        if self.chosen.kind == "project" and self.project:
            return replace(self.chosen, corpus=self.project.corpus, name=self.project.sheet.name)
        return self.chosen

    @source.setter
    def source(self, source: Source) -> None:
        self.chosen = replace(source, corpus=Corpus([], [])) if source.kind == "project" else source


def inputs() -> Inputs:
    if "inputs" not in st.session_state:
        st.session_state.inputs = Inputs()
    return st.session_state.inputs


def project() -> Project:
    if (found := inputs().project) is None:
        raise InputError("That project is no longer open. Open its file again.")
    return found


def set_work(work: Work) -> None:
    """Its labelled rows become the corpus in hand, unless the project borrows that."""
    mine = inputs()
    same_classes = mine.work and mine.work.classes == work.classes
    mine.work = work
    if mine.chosen.kind == "project" and same_classes:
        mine.before = None
    elif not work.borrows and (source := mine.project_source):
        use(source)


def texts_in(scene: Scene) -> list[Corpus | Sheet]:
    """All the user's own texts that a scene holds."""
    sources = [*scene.get("owned", ()), *scene.get("taught", ()), scene.get("source")]
    sources += [source.original for source in sources if source]
    corpora = [source.corpus for source in sources if source and source.kind != "sample"]
    return [*corpora, *filter(None, [scene.get("sheet")])]


def set_text(text: str, suggested: bool = False) -> None:
    mine = inputs()
    mine.text, mine.suggested = text, suggested


def set_recipe(recipe: Recipe) -> None:
    mine = inputs()
    if recipe != mine.recipe:
        if recipe.weighting == "binary" != mine.recipe.weighting:
            mine.kept["displaced"] = mine.recipe.weighting  # it is back when Binary is left
        mine.before, mine.recipe = (mine.source, mine.recipe), recipe


def change(**settings: Any) -> None:
    """Change some settings, and move any other that cannot stand beside them."""
    recipe = inputs().recipe
    if settings.get("tokenizer", "characters") != "characters":
        settings.setdefault("ngram_range", tuple(min(n, 3) for n in recipe.ngram_range))
    if recipe.language not in Recipe(stemming=settings.get("stemming", "none")).languages:
        settings.setdefault("language", "english")
    set_recipe(recipe.but(**settings))


def use(source: Source, edited: bool = False) -> None:
    """Teach from another corpus. After an edit, pages show what moved."""
    mine = inputs()
    mine.before = (mine.source, mine.recipe) if edited else None
    mine.source, mine.lost = source, None
    source = mine.source
    if source.kind not in ("sample", "project"):
        own(source)
    if mine.recipe.prior_class not in source.corpus.classes:
        mine.recipe = mine.recipe.but(prior=None, prior_class=None)
    if mine.suggested and not edited and len(source.corpus):
        set_text(_suggestion(source), suggested=True)


def own(source: Source) -> None:
    """Typed work piles up. A file takes the place of the last one, which Undo can bring back."""
    mine = inputs()

    def stays(other: Source) -> bool:
        if source.kind == "typed":
            return (other.name, other.kind) != (source.name, "typed")
        return other.kind == "typed"

    mine.owned = (source, *filter(stays, mine.owned))


@contextmanager
def keeping_owned() -> Iterator[None]:
    """Another corpus would take an upload's place, but a link or a lesson must cost none."""
    mine = inputs()
    owned = mine.owned
    yield
    names = {(source.name, source.kind) for source in mine.owned}
    mine.owned += tuple(source for source in owned if (source.name, source.kind) not in names)


def set_scene(source: Source | None, recipe: Recipe, text: str | None = None) -> None:
    """Set everything at once, as a link or a lesson's step does."""
    if source is not None:
        use(source)
    inputs().recipe, inputs().before = recipe, None
    inputs().kept.pop("displaced", None)
    if text is not None:
        set_text(text)


def go_to(page: str) -> None:
    """Open another page; this works in a callback too."""
    st.switch_page(st.session_state.pages[page])


def _suggestion(source: Source) -> str:
    if source.kind == "sample":
        return SAMPLES[source.name].sentence
    held_out = hold_out(source.corpus, inputs().recipe.seed).test
    text = source.corpus.texts[held_out[0] if len(held_out) else 0]
    words = " ".join(text[:200].split())
    return words if len(words) <= 80 else words[:80].rsplit(" ", 1)[0]
