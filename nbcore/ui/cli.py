"""The `nblab` command."""

import argparse

from nbcore.samples import APP_FOLDER


def main() -> None:
    parser = argparse.ArgumentParser(prog="nblab", description="Start Naive Bayes Lab.")
    parser.add_argument("--port", type=int, help="default: the first free port from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args()

    from streamlit.web.cli import main as streamlit

    arguments = ["run", str(APP_FOLDER / "app.py")]
    if options.port is not None:
        arguments.append(f"--server.port={options.port}")
    if options.no_browser:
        arguments.append("--server.headless=true")
    streamlit(arguments, prog_name="nblab")
