"""What the pages call each model, whether a classifier or a network."""

from nbcore.evaluate.compared_models import COMPARED_MODELS
from nbcore.neural import all_models

NAIVE_BAYES = "multinomial"
SHORT_NAMES = {
    NAIVE_BAYES: "Naive Bayes",
    "vader": "VADER",
    "lstm": "LSTM",
    "cnn": "convolutional",
    "embeddings": "embeddings",
    "sentiment": "transformer",
}


def name_of(key: str) -> str:
    return COMPARED_MODELS[key].name if key in COMPARED_MODELS else all_models()[key].name


def about(key: str) -> str:
    if key in COMPARED_MODELS:
        return COMPARED_MODELS[key].about
    return f"{all_models()[key].description} {all_models()[key].caveat}"
