import re
from dataclasses import fields

import pytest

from nbcore import Recipe, load_sample
from nbcore.samples import SAMPLES
from tests.support.servers import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


def test_the_api_example_holds_and_every_setting_is_listed():
    manual = read("docs/api.md")
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0], {})
    assert [field.name for field in fields(Recipe) if f"`{field.name}`" not in manual] == []


def test_the_readmes_commands_are_the_same_in_powershell():
    def commands(shell):
        return re.findall(rf"```{shell}\n(.*)\n```", read("README.md"))

    def translated(command):  # Windows PowerShell 5.1 has no &&
        command = command.replace("python3", "py").replace(" &&", ";")
        return command.replace(".venv/bin/", ".\\.venv\\Scripts\\")

    run, test = commands("sh")
    assert commands("powershell") == [translated(run), translated(test)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_samples_are_as_described(name):
    corpus = load_sample(name)
    assert f"| `{name}` | {len(corpus):,} |" in read("sample_data/README.md")
    assert len(set(corpus.texts)) == len(corpus)
