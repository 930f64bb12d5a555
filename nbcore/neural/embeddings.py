"""Logistic regression on frozen sentence embeddings. Only the last layer learns your labels."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from nbcore.bayes import posteriors
from nbcore.classifiers.baselines import linear
from nbcore.corpus import Corpus
from nbcore.neural.ablation import Probabilities
from nbcore.neural.pretrained import Pretrained
from nbcore.neural.results import Neighbour, Progress, Trained
from nbcore.neural.sequences import words

MAX_TOKENS = 256  # the length that the model was published for
NEIGHBOURS = 5
QUOTED_CHARACTERS = 400


class EmbeddingClassifier(Pretrained):
    def __init__(self) -> None:
        super().__init__("embeddings", "AutoModel", MAX_TOKENS)

    def run(self, texts: list[str]) -> NDArray[np.floating]:
        """A text's embedding is the mean of its tokens' vectors, scaled to length 1."""
        tokens = self.tokenizer(
            texts, padding=True, truncation=True, max_length=self.max_tokens, return_tensors="pt"
        )
        with torch.inference_mode():
            vectors = self.model(**tokens).last_hidden_state
            total = (vectors * tokens["attention_mask"].unsqueeze(2)).sum(dim=1)
            return torch.nn.functional.normalize(total).numpy()

    def embed(self, texts: Sequence[str]) -> NDArray[np.float64]:
        return self.outputs(texts, self.model.config.hidden_size)

    def fit(self, corpus: Corpus, seed: int) -> Iterator[Progress]:
        for done, total in self.prepare(corpus.texts):
            yield Progress("Embedding the training texts", done, total)
        vectors = self.embed(corpus.texts)
        # Vectors of length 1 have small entries, so they need a lighter penalty than the default.
        regression = LogisticRegression(C=10, max_iter=1000).fit(vectors, corpus.class_ids)
        last_layer = linear(regression.intercept_, regression.coef_)
        arrays = {"weights": last_layer.weights, "bias": last_layer.bias}
        self.trained = Trained(
            "embeddings",
            corpus.classes,
            arrays | {"vectors": vectors.astype(np.float16)},
            examples=Corpus(map(_quote, corpus.texts), corpus.labels),
        )

    def probabilities(self, texts: Sequence[str]) -> Probabilities:
        arrays = self.trained.arrays
        return posteriors(self.embed(texts) @ arrays["weights"].T + arrays["bias"])

    def parameters(self) -> int:
        arrays = self.trained.arrays
        return super().parameters() + arrays["weights"].size + arrays["bias"].size

    def neighbours(self, text: str) -> tuple[Neighbour, ...]:
        """The nearest distinct training texts, by cosine similarity."""
        examples = self.trained.examples
        if examples is None or not text.strip():
            return ()
        similarities = (self.trained.arrays["vectors"] @ self.embed([text])[0]).clip(-1, 1)
        own_words = dict.fromkeys(words(text))
        nearest: dict[str, Neighbour] = {}
        for row in np.argsort(-similarities, kind="stable"):
            quote = examples.texts[row]
            if quote not in nearest:
                shared = tuple(filter(set(words(quote)).__contains__, own_words))
                similarity = float(similarities[row])
                nearest[quote] = Neighbour(quote, examples.labels[row], similarity, shared)
            if len(nearest) == NEIGHBOURS:
                break
        return tuple(nearest.values())


def _quote(text: str) -> str:
    return text if len(text) <= QUOTED_CHARACTERS else text[:QUOTED_CHARACTERS] + "…"
