"""The `nblab` command."""

import argparse
import os
import runpy
import sys

from nbcore.errors import InputError
from nbcore.samples import APP_FOLDER
from nbcore.serving.network import CLASSROOM_VARIABLE, students_url


def main() -> None:
    options = _options()
    arguments = ["run", str(APP_FOLDER / "app.py")]
    if options.port is not None:
        arguments.append(f"--server.port={options.port}")
    if options.no_browser:
        arguments.append("--server.headless=true")
    if options.classroom:
        os.environ[CLASSROOM_VARIABLE] = options.address or ""
        arguments += ["--server.address=0.0.0.0", "--logger.hideWelcomeMessage=true"]
    sys.argv[1:] = arguments
    runpy.run_module("streamlit", run_name="__main__")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="nblab", description="Start Naive Bayes Lab.")
    parser.add_argument("--port", type=int, help="default: the first free port from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--classroom",
        action="store_true",
        help="serve the local network, and show the address that students use",
    )
    parser.add_argument(
        "--address",
        type=_address,
        help="with --classroom: this computer's address for students, or a proxy's whole URL",
    )
    options = parser.parse_args()
    if options.address and not options.classroom:
        parser.error("--address needs --classroom")
    return options


def _address(written: str) -> str:
    try:
        students_url(written, 0)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return written
