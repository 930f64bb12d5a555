"""What the two pretrained transformers share: safe loading, batching and truncation."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbcore.errors import InputError
from nbcore.neural.catalogue import all_models
from nbcore.neural.classifier import Classifier, opening, similar_lengths
from nbcore.neural.hub import local_folder

CHARACTERS_PER_BATCH = 2_500


@cache
def load(folder: Path, auto_class: str) -> tuple[Any, Any]:
    """A tokenizer and a model, read once per process: no network, no remote code, no pickles."""
    import transformers
    from safetensors import SafetensorError

    transformers.logging.disable_progress_bar()
    safely = {"local_files_only": True, "trust_remote_code": False}
    try:
        model, report = getattr(transformers, auto_class).from_pretrained(
            folder, use_safetensors=True, dtype="float32", output_loading_info=True, **safely
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        # Transformers fills in what is missing with random weights or an empty vocabulary.
        if report["missing_keys"] or len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise ValueError("weights or vocabulary missing")
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        raise InputError(
            "The model's files cannot be used. It needs complete safetensors weights, a "
            "config.json and its tokenizer's files, and may not bring code of its own."
        ) from error
    tokenizer.truncation_side = "right"
    return tokenizer, model.eval()


class Pretrained(Classifier):
    def __init__(self, key: str, auto_class: str, max_tokens: int) -> None:
        info = all_models()[key]
        folder = local_folder(str(info.source))
        if folder is None:
            raise InputError(f"{info.name} is not on this machine yet: download it first.")
        self.tokenizer, self.model = load(folder, auto_class)
        positions = getattr(self.model.config, "max_position_embeddings", max_tokens)
        self.max_tokens = min(max_tokens, self.tokenizer.model_max_length, positions)
        self._outputs: dict[str, NDArray[np.floating]] = {}  # users' text: gone when the job ends

    @abstractmethod
    def run(self, texts: list[str]) -> NDArray[np.floating]:
        """The transformer's output for one batch, a row per text."""

    def prepare(self, texts: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Run the transformer on each text that it has not yet seen, yielding (done, total)."""
        new = [text for text in dict.fromkeys(texts) if text not in self._outputs]
        done = 0
        for rows in similar_lengths([len(text) for text in new], CHARACTERS_PER_BATCH):
            batch = [new[row] for row in rows]
            self._outputs.update(zip(batch, self.run(list(map(opening, batch))), strict=True))
            done += len(batch)
            yield done, len(new)

    def outputs(self, texts: Sequence[str], width: int) -> NDArray[np.float64]:
        for _ in self.prepare(texts):
            pass
        return np.array([self._outputs[text] for text in texts], float).reshape(len(texts), width)

    def cut(self, text: str) -> int | None:
        start = opening(text)
        room = self.max_tokens - self.tokenizer.num_special_tokens_to_add()
        spans = self.tokenizer(
            start,
            add_special_tokens=False,
            return_offsets_mapping=True,
            truncation=True,
            max_length=room + 1,
        )["offset_mapping"]
        if len(spans) > room:
            return spans[room - 1][1]
        return len(start) if len(start) < len(text) else None

    def parameters(self) -> int:
        return self.model.num_parameters()
