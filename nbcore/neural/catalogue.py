"""Which neural models there are. Reading this list imports none of their libraries."""

import ast
import os
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ModelInfo:
    name: str
    description: str
    shown: str  # the function or class that its page shows, from the module named by its key
    source: str | None = None  # a Hugging Face name or a folder; None if trained from nothing
    download_bytes: int | None = 0  # None if unknown until the hub is asked
    caveat: str = ""


MODELS = {
    "lstm": ModelInfo(
        "LSTM (Keras)",
        "Reads the words in order, carrying a memory along. Learns only from your corpus.",
        "build_lstm",
    ),
    "cnn": ModelInfo(
        "Convolutional network (PyTorch)",
        "Slides filters over the text to spot short phrases. Learns only from your corpus.",
        "training_loop",
    ),
    "embeddings": ModelInfo(
        "Pretrained embeddings (MiniLM)",
        "A frozen transformer turns each text into 384 numbers for logistic regression.",
        "EmbeddingClassifier",
        "sentence-transformers/all-MiniLM-L6-v2",
        91_568_000,
        "It was pretrained on other data, nearly all of it English.",
    ),
    "sentiment": ModelInfo(
        "Sentiment transformer (DistilBERT)",
        "A transformer already trained for sentiment. It never sees your training texts.",
        "SentimentClassifier",
        "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
        268_065_000,
        "The transformer was trained on other data: SST-2, which overlaps Pang & Lee's film "
        "sentences. On those, its score is no fair test.",
    ),
}


def all_models() -> dict[str, ModelInfo]:
    """Whoever runs the server may name another sentiment model."""
    usual, source = MODELS["sentiment"], os.environ.get("NBLAB_SENTIMENT_MODEL")
    if not source or source == usual.source:
        return dict(MODELS)
    caveat = "The transformer was trained on other data, which may include your own texts."
    own = ModelInfo("Sentiment transformer", usual.description, usual.shown, source, None, caveat)
    return MODELS | {"sentiment": own}


def source_code(key: str) -> str:
    """The code that a model's page shows. `inspect` would have to import it, and PyTorch too."""
    code = Path(__file__).with_name(f"{key}.py").read_text(encoding="utf-8")
    nodes = {getattr(node, "name", None): node for node in ast.parse(code).body}
    return str(ast.get_source_segment(code, nodes[MODELS[key].shown]))
