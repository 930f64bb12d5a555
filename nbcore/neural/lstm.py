"""A recurrent network in Keras: Embedding → LSTM → Dense."""

import os
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from nbcore.neural.network import Network, Weights
from nbcore.neural.sequences import Batch, Ids

# Keras chooses its back end as it is imported.
os.environ["KERAS_BACKEND"] = os.environ.get("KERAS_BACKEND") or "torch"
os.environ.setdefault("KERAS_TORCH_DEVICE", "cpu")

import keras


def build_lstm(words: int, classes: int) -> keras.Model:
    lstm = keras.layers.LSTM(48)
    lstm.supports_masking = True  # it obeys the mask anyway; this only stops a false warning
    model = keras.Sequential(
        [
            keras.Input(shape=(None,), dtype="int32"),
            # mask_zero makes the LSTM skip padding, so padding cannot change a prediction.
            keras.layers.Embedding(words, 64, mask_zero=True),
            lstm,
            keras.layers.Dropout(0.5),
            keras.layers.Dense(classes),
        ]
    )
    model.compile(
        optimizer=keras.optimizers.Adam(0.002),
        loss=keras.losses.SparseCategoricalCrossentropy(from_logits=True),
        metrics=["accuracy"],
    )
    return model


class LstmClassifier(Network):
    key = "lstm"

    def build(self, words: int, classes: int, seed: int) -> None:
        keras.utils.set_random_seed(seed)
        self.model = build_lstm(words, classes)

    def learn(self, batches: Iterable[Batch]) -> Iterator[tuple[float, float]]:
        for ids, labels in batches:
            self.model.reset_metrics()  # or Keras reports a running mean
            loss, accuracy = self.model.train_on_batch(ids, labels)
            yield float(loss), float(accuracy)

    def scores(self, ids: Ids) -> NDArray[np.floating]:
        return self.model.predict_on_batch(ids)

    def get_weights(self) -> Weights:
        return {str(at): np.array(array) for at, array in enumerate(self.model.get_weights())}

    def set_weights(self, weights: Weights) -> None:
        self.model.set_weights(list(weights.values()))
