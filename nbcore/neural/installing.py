"""The optional extra: whether it is there, and the commands that add it to this very Python."""

import re
import shlex
import sys
from importlib.util import find_spec

from nbcore.errors import InputError

# The `neural` extra by name: the project's folder may be gone, and it is in no package index.
TORCH, *OTHERS = "torch>=2.13", "keras>=3.16", "transformers>=5.27", "huggingface-hub>=2.9"
CPU_BUILDS = "https://download.pytorch.org/whl/cpu"  # on Linux the usual build brings GBs of CUDA


def is_installed() -> bool:
    """This only looks for the packages."""
    return all(map(find_spec, ("torch", "keras", "transformers")))


def require_installed() -> None:
    if not is_installed():
        raise InputError(f"The neural models are an optional extra. Run:\n{INSTALL_COMMAND}")


def install_command(python: str, has_pip: bool, windows: bool) -> str:
    """Two lines, for a POSIX shell or for PowerShell. uv makes environments that have no pip."""
    program = path = shlex.quote(python)
    if windows:
        is_plain = re.fullmatch(r"[\w:\\.-]+", python)
        path = python if is_plain else "'" + python.replace("'", "''") + "'"
        program = path if is_plain else f"& {path}"
    install = f"{program} -m pip install" if has_pip else f"uv pip install --python {path}"
    others = " ".join(f'"{package}"' for package in OTHERS)
    return f'{install} "{TORCH}" --index-url {CPU_BUILDS}\n{install} {others}'


INSTALL_COMMAND = install_command(sys.executable, bool(find_spec("pip")), sys.platform == "win32")
