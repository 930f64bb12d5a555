import re
from dataclasses import fields
from unittest.mock import create_autospec

import pytest

from nbcore import Recipe, load_sample, neural
from nbcore.samples import SAMPLES
from nbcore.sources.public_corpora import PublicCorpus
from tests.support.reading_cases import INPUTS, ROWS, as_csv, as_workbook, as_zip
from tests.support.servers import ROOT
from tests.support.tools import unavailable

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def examples():
    for page in PAGES:
        for number, code in enumerate(re.findall(r"```python\n(.*?)```", read(page), re.DOTALL), 1):
            marks = [pytest.mark.long] if "neural." in code else []
            yield pytest.param(code, id=f"{page.name}-{number}", marks=marks)


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """The files that the examples name, and a stand-in for a download."""
    shop = [("Lovely", f"good tea {n}", 5) for n in range(3)] + [("Awful", "cold tea", 1)]
    files = {
        "reviews.xlsx": as_workbook(Reviews=[("text", "label"), *ROWS]),
        "aclImdb.zip": as_zip({f"{label}/{n}.txt": text for n, (text, label) in enumerate(ROWS)}),
        "positive.txt": b"Nice tea\nLovely view\n",
        "negative.txt": b"Cold soup\nSlow service\n",
        "shop.csv": as_csv([("title", "review", "stars"), *shop]).encode(),
        "survey.csv": as_csv([("Comment", "Verdict"), *ROWS, ("No opinion", "")]).encode(),
        "hand-in.json": (INPUTS / "hand_in_v1.json").read_bytes(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    monkeypatch.chdir(tmp_path)
    stand_in = create_autospec(PublicCorpus.load, return_value=load_sample("tiny"))
    monkeypatch.setattr(PublicCorpus, "load", stand_in)


@pytest.mark.parametrize("code", list(examples()))
def test_every_example_runs(readers_folder, code):
    if "neural." in code and not neural.is_installed():
        unavailable("the neural extra is not installed")
    exec(code, {})


def test_every_setting_is_listed():
    manual = read("docs/api.md")
    assert [field.name for field in fields(Recipe) if f"`{field.name}`" not in manual] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_paths_that_the_docs_name_exist():
    text = " ".join(map(read, PAGES))
    named = re.findall(r"`((?:nbcore|pages|tests|benchmarks|\.ci)/[\w./-]*)`", text)
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_readmes_commands_are_the_same_in_powershell():
    def commands(shell):
        return re.findall(rf"```{shell}\n(.*)\n```", read("README.md"))

    def translated(command):  # Windows PowerShell 5.1 has no &&
        command = command.replace("python3", "py").replace(" &&", ";")
        return command.replace(".venv/bin/", ".\\.venv\\Scripts\\")

    run, test = commands("sh")
    assert commands("powershell") == [translated(run), translated(test)]


@pytest.mark.parametrize("name", SAMPLES)
def test_samples_are_as_described(name):
    corpus = load_sample(name)
    assert f"| `{name}` | {len(corpus):,} |" in read("sample_data/README.md")
    assert len(set(corpus.texts)) == len(corpus)
