"""The room's own HTML, sheets and scripts."""

from pathlib import Path

from pages.common.server import selectors

FOLDER = Path(__file__).parent / "static"


def read(*names: str | Path) -> str:
    return "".join(selectors.read(FOLDER / name) for name in names)
