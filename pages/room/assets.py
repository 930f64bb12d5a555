"""The room's own HTML, sheets and scripts."""

from pathlib import Path

from pages.common.server import selectors

FOLDER = Path(__file__).parent / "static"
PATCH = Path(__file__).parents[1] / "common" / "scripts" / "patch.js"


def read(name: str) -> str:
    return selectors.read(FOLDER / name)


def script(name: str) -> str:
    """With what every screen's script builds on."""
    return selectors.read(PATCH) + read("link.js") + read(name)
