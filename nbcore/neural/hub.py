"""Pretrained weights on disk. `download` and `download_size` are all that ever goes online."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

from nbcore.errors import InputError
from nbcore.neural.catalogue import all_models
from nbcore.neural.installing import is_installed, require_installed
from nbcore.neural.results import Progress
from nbcore.sources import certificates

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read as the hub's client is imported

# Settings, vocabularies and safetensors. Code (.py) and pickled weights (.bin) are never fetched.
FILES: dict[str, Any] = {
    "allow_patterns": ["*.json", "model*.safetensors", "vocab.txt", "merges.txt", "*.model"],
    "ignore_patterns": ["*/*"],
}
ABANDONED_AFTER_SECONDS = 600


def is_ready(key: str) -> bool:
    """Can this model run without a download?"""
    source = all_models()[key].source
    return is_installed() and (source is None or local_folder(source) is not None)


def local_folder(source: str) -> Path | None:
    """Where a model's files are, if all of them are on this machine."""
    folder = Path(source).expanduser()
    if folder.is_dir():
        return folder
    from huggingface_hub import snapshot_download

    try:
        folder = Path(snapshot_download(source, local_files_only=True, **FILES))
    except (OSError, ValueError):
        return None
    return folder if any(folder.glob("model*.safetensors")) else None


def download_size(key: str) -> Iterator[Progress[int]]:
    """Job: ask the hub how many bytes `download` would fetch."""
    yield Progress("Asking for the size")
    size = 0 if is_ready(key) else sum(file.file_size for file in _missing_files(key))
    yield Progress("Done", 1, 1, result=size)


def download(key: str) -> Iterator[Progress[bool]]:
    """Job: fetch a model's files into the Hugging Face cache. Progress counts bytes."""
    yield Progress("Connecting")
    if not is_ready(key):
        yield from _fetch(str(all_models()[key].source), _missing_files(key))
    yield Progress("Done", 1, 1, result=True)


def _missing_files(key: str) -> list[Any]:
    require_installed()
    from huggingface_hub import snapshot_download

    source = str(all_models()[key].source)
    with _plain_errors():
        files = snapshot_download(source, dry_run=True, tqdm_class=_silent_bar(), **FILES)
    if not any(file.filename.endswith(".safetensors") for file in files):
        raise InputError(
            "This model has no safetensors weights, and pickled weights can run code. "
            "Whoever runs the server can name another in NBLAB_SENTIMENT_MODEL."
        )
    return [file for file in files if file.will_download]


def _fetch(source: str, files: list[Any]) -> Iterator[Progress[bool]]:
    """The client reports through a progress bar, so it runs in a thread while this one yields."""
    from huggingface_hub import snapshot_download

    total = sum(file.file_size for file in files)
    received: dict[int, int] = {}  # per bar: one counts the network, one the disk
    stopped = Event()

    class ByteCounter(_silent_bar()):  # type: ignore[misc]
        def update(self, n: float | None = 1) -> None:
            if stopped.is_set():
                raise InterruptedError
            received[id(self)] = received.get(id(self), 0) + int(n or 0)

    with _plain_errors(), ThreadPoolExecutor(1) as thread:
        _remove_abandoned_parts(source)
        fetching = thread.submit(lambda: snapshot_download(source, tqdm_class=ByteCounter, **FILES))
        try:
            while not wait([fetching], timeout=0.2).done:
                yield Progress("Downloading", min(max([0, *received.values()]), total), total)
        finally:
            stopped.set()
        fetching.result()
        if local_folder(source) is None:
            raise ConnectionError


def _silent_bar() -> Any:
    from tqdm import tqdm

    class SilentBar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "disable": True})

    return SilentBar


def _remove_abandoned_parts(source: str) -> None:
    """A killed download leaves a part file that the client never resumes or deletes."""
    from huggingface_hub.constants import HF_HUB_CACHE

    blobs = Path(HF_HUB_CACHE, "--".join(["models", *source.split("/")]), "blobs")
    for part in blobs.glob("*.incomplete"):
        if time.time() - part.stat().st_mtime > ABANDONED_AFTER_SECONDS:
            part.unlink(missing_ok=True)


@contextmanager
def _plain_errors() -> Iterator[None]:
    from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError

    try:
        yield
    except Exception as error:  # the client raises those of its HTTP and storage layers too
        certificates.report_refusal(error, "Hugging Face")
        cause = error.__cause__ or error
        if isinstance(error, HFValidationError) or isinstance(cause, RepositoryNotFoundError):
            raise InputError(
                "The model is neither a folder on the server nor open to download from Hugging "
                "Face. Whoever runs the server should check NBLAB_SENTIMENT_MODEL."
            ) from error
        raise InputError(
            "The download did not finish. Check the server's internet connection and free disk "
            "space, then try again. The rest of the app works without it."
        ) from error
