"""Hugging Face's sentiment pipeline: a transformer that was trained elsewhere, used as it is."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbcore.bayes import posteriors
from nbcore.corpus import Corpus
from nbcore.errors import InputError
from nbcore.neural.ablation import Probabilities
from nbcore.neural.pretrained import Pretrained
from nbcore.neural.results import Progress, Trained, opposites
from nbcore.vader.polarity import Polarity

MAX_TOKENS = 512


class SentimentClassifier(Pretrained):
    def __init__(self, polarity: Polarity) -> None:
        positive, negative = opposites(polarity)
        classes = sorted({positive, negative, polarity.neutral or positive})
        self.trained = Trained("sentiment", tuple(classes), polarity=polarity)
        super().__init__("sentiment", "AutoModelForSequenceClassification", MAX_TOKENS)
        from transformers import pipeline

        self.pipeline = pipeline(
            "text-classification", self.model, tokenizer=self.tokenizer, device="cpu"
        )
        own = {label.lower(): label for label in self.model.config.id2label.values()}
        names = {"positive": positive, "negative": negative, "neutral": polarity.neutral}
        self.class_of = {
            own[spelling]: name
            for meaning, name in names.items()
            for spelling in (meaning, meaning[:3])
            if spelling in own and name is not None
        }
        if not {positive, negative} <= set(self.class_of.values()):
            raise InputError(
                "The sentiment model does not say which of its outputs is which. Its config.json "
                "must name one 'positive' and one 'negative' under id2label."
            )

    def fit(self, corpus: Corpus, seed: int) -> Iterator[Progress]:
        """There is nothing to learn."""
        yield from ()

    def run(self, texts: list[str]) -> NDArray[np.floating]:
        """Scores before softmax. A class that the model has no output for can never win."""
        answers: Any = self.pipeline(
            texts,
            batch_size=len(texts) if self.tokenizer.pad_token else 1,
            truncation=True,
            max_length=self.max_tokens,
            top_k=None,
            function_to_apply="none",
        )
        scores = [
            {self.class_of.get(output["label"]): output["score"] for output in answer}
            for answer in answers
        ]
        return np.array(
            [[row.get(name, -np.inf) for name in self.trained.classes] for row in scores]
        )

    def probabilities(self, texts: Sequence[str]) -> Probabilities:
        return posteriors(self.outputs(texts, len(self.trained.classes)))
