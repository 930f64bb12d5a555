"""The pages say the glossary's word for each thing."""

import ast
import re

from tests.support.servers import ROOT

SYNONYMS = {
    "held-out": r"\btest (set|text|part|data)",
    "verdict": r"\bpredictions?\b",
    "model": r"\b(a|this|your) classifier",  # that is the setting, which Compare explains
}
KEYS_AND_STORED_TITLES = {"predictions", "On the test set"}


def phrases(path):
    """Every string of a file but its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    return {str(node.value) for node in constants if node not in docstrings}


def test_no_page_uses_a_synonym():
    found = [
        f"{path.name}: say {word} in {phrase!r}"
        for path in (ROOT / "pages").rglob("*.py")
        for phrase in phrases(path) - KEYS_AND_STORED_TITLES
        for word, synonym in SYNONYMS.items()
        if re.search(synonym, phrase, re.IGNORECASE)
    ]
    assert found == []
