import json
from contextlib import suppress

import pytest

from nbcore import InputError, Recipe, load_sample
from nbcore.coding import project_file
from nbcore.coding.methods import methods
from nbcore.coding.project import Project
from nbcore.coding.work import Label, Work
from nbcore.reading import interpret, read_table
from tests.support.projects import opened, studied
from tests.support.reading_cases import INPUTS

STORED = (INPUTS / "more" / "project_v1.nblab").read_bytes()


def test_a_stored_version_1_file_opens_with_everything():
    project, recipe, teacher = project_file.read(STORED)
    assert (recipe, teacher) == (Recipe(alpha=0.5), ("Tiny", load_sample("tiny")))
    assert (len(project.sheet), len(project.sheet.lines)) == (12, 13)
    assert project.sheet.column("site")[:2] == ["North", "South"]
    assert project.label(0) == Label("positive", "positive", "file")
    assert project.origins == {"random": 4, "doubt": 1, "search": 1, "file": 2}
    assert (project.sample.tolist(), project.skipped) == ([0, 1, 2, 5, 7, 10], [11])
    assert project.next_drawn(3) == [8, 3, 6]
    assert "corrections changed 1 of" in methods(project, studied(project))
    assert project_file.write(project_file.Saved(project, recipe, teacher)) == STORED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_opens_renamed_and_saved_again_by_an_editor(encoding):
    again = (
        json.dumps(json.loads(STORED), indent=2, sort_keys=True)
        .replace("\n", "\r\n")
        .encode(encoding)
    )
    work = opened(again, "copy.json").saved.project.work
    assert work == project_file.read(STORED).project.work


def test_a_newer_version_is_refused_by_name():
    with pytest.raises(InputError, match="newer Naive Bayes Lab"):
        project_file.read(STORED.replace(b'"version":1', b'"version":2'))


def test_a_file_that_was_cut_short_is_called_damaged():
    for size in range(0, len(STORED), 37):
        with pytest.raises(InputError, match="damaged"):
            opened(STORED[:size], "mine.nblab")


def spoilt(value):
    """Copies in which one part is missing or of another kind."""
    yield from (None, -1, 10**6, 0.5, "x", [], {})
    if isinstance(value, dict):
        for name, part in value.items():
            yield {key: each for key, each in value.items() if key != name}
            yield from (value | {name: other} for other in spoilt(part))
    elif isinstance(value, list) and value:
        for at in {0, *range(len(value) * (len(value) < 6))}:
            yield from ([*value[:at], other, *value[at + 1 :]] for other in spoilt(value[at]))


def test_any_damage_is_refused_or_harmless():
    refused = 0
    for whole in spoilt(json.loads(STORED)):
        try:
            project, *_ = project_file.read(json.dumps(whole).encode())
        except InputError:
            refused += 1
        else:
            assert len(project.corpus) == len(project.labelling().labelled)
    assert refused > 300


def corpus_files():
    for path in sorted(INPUTS.glob("**/*.*")):
        with suppress(InputError):
            if (
                path.suffix != project_file.SUFFIX
                and (reading := interpret(read_table(path))).corpus
            ):
                yield path, reading


def test_any_file_that_gives_a_corpus_gives_a_project_that_can_be_saved():
    files = list(corpus_files())
    assert len(files) > 25
    for path, reading in files:
        corpus = reading.corpus
        sheet = opened(path.read_bytes(), path.name, label_column=reading.label_column).sheet
        saved = project_file.write(project_file.Saved(Project(sheet, Work.on(sheet)), Recipe()))
        again = project_file.read(saved).project
        assert (again.corpus.texts, again.corpus.labels) == (corpus.texts, corpus.labels)
        assert again.sheet.texts == reading.texts
