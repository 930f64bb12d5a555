"""Which neural models there are. Reading this list imports none of their libraries."""

import ast
import os
from dataclasses import dataclass
from pathlib import Path

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SENTIMENT_MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


@dataclass(frozen=True)
class ModelInfo:
    key: str
    name: str
    description: str
    source: str | None = None  # a Hugging Face name or a folder; None if trained from nothing
    download_bytes: int | None = 0  # None if unknown until the hub is asked
    caveat: str = ""


def all_models() -> dict[str, ModelInfo]:
    models = [
        ModelInfo(
            "lstm",
            "LSTM (Keras)",
            "Reads the words in order, carrying a memory along. Learns only from your corpus.",
        ),
        ModelInfo(
            "cnn",
            "Convolutional network (PyTorch)",
            "Slides filters over the text to spot short phrases. Learns only from your corpus.",
        ),
        ModelInfo(
            "embeddings",
            "Pretrained embeddings (MiniLM)",
            "A frozen transformer turns each text into 384 numbers for logistic regression.",
            EMBEDDING_MODEL,
            91_568_000,
            "It was pretrained on other data, nearly all of it English.",
        ),
        _sentiment_info(os.environ.get("NBLAB_SENTIMENT_MODEL") or SENTIMENT_MODEL),
    ]
    return {model.key: model for model in models}


def _sentiment_info(source: str) -> ModelInfo:
    description = "A transformer already trained for sentiment. It never sees your training texts."
    if source != SENTIMENT_MODEL:
        caveat = "The transformer was trained on other data, which may include your test texts."
        return ModelInfo("sentiment", "Sentiment transformer", description, source, None, caveat)
    caveat = (
        "The transformer was trained on other data: SST-2, which overlaps Pang & Lee's film "
        "sentences. On those, its score is no fair test."
    )
    name = "Sentiment transformer (DistilBERT)"
    return ModelInfo("sentiment", name, description, source, 268_065_000, caveat)


def source_code(module: str, name: str) -> str:
    """The text of a function or class that runs, such as ("cnn", "training_loop").

    `inspect` would have to import the module, and PyTorch with it.
    """
    code = Path(__file__).with_name(f"{module}.py").read_text(encoding="utf-8")
    nodes = {getattr(node, "name", None): node for node in ast.parse(code).body}
    return str(ast.get_source_segment(code, nodes[name]))
