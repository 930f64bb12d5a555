"""The commands that add the neural extra."""

import shlex
import sys
import tomllib

import pytest

from nbcore import neural
from nbcore.neural.installing import CPU_BUILDS, install_command
from pages.common.server import classroom
from tests.support.apps import open_page, words
from tests.support.servers import ROOT


def test_the_commands_name_the_interpreter_and_the_extra_and_take_torch_for_the_cpu():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    torch, *others = project["optional-dependencies"]["neural"]
    python = "/home/a student's/bin/python"
    lines = install_command(python, has_pip=True, windows=False).splitlines()
    pip = [python, "-m", "pip", "install"]
    assert list(map(shlex.split, lines)) == [
        [*pip, torch, "--index-url", CPU_BUILDS],
        [*pip, *others],
    ]
    documented = install_command(".venv/bin/python", has_pip=True, windows=False)
    assert documented in (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("python", "has_pip", "start"),
    [
        (r"C:\lab\.venv\Scripts\python.exe", True, r"C:\lab\.venv\Scripts\python.exe -m pip "),
        (r"C:\Jo O'Neil\python.exe", True, r"& 'C:\Jo O''Neil\python.exe' -m pip "),
        (r"C:\My Lab\python.exe", False, r"uv pip install --python 'C:\My Lab\python.exe' "),
    ],
)
def test_the_commands_are_quoted_for_powershell(python, has_pip, start):
    lines = install_command(python, has_pip, windows=True).splitlines()
    assert [line[: len(start)] for line in lines] == [start, start]


def test_the_page_gives_them_only_to_whoever_runs_the_app(monkeypatch):
    monkeypatch.setattr(neural, "is_installed", lambda: False)
    (commands,) = open_page("neural", data="slp3").code
    assert commands.value.count(sys.executable) == 2
    monkeypatch.setenv(classroom.CLASSROOM_VARIABLE, "lab.test")
    student = open_page("neural", data="slp3")
    assert not student.code
    assert "this server lacks" in words(student)
