"""One step of a lesson: a state of the app, a point to make and a question to ask."""

from dataclasses import dataclass, field
from typing import Any

from nbcore.recipe import Recipe


@dataclass(frozen=True)
class Step:
    title: str
    page: str
    data: str  # a sample
    text: str
    point: str
    question: str
    answer: str
    recipe: Recipe = field(default_factory=Recipe)
    minutes: int = 3
    hold: bool = False  # the class guesses first, so the point waits for the verdict
    pinned: str | None = None  # a second sentence, on the Predict page
    tab: str | None = None
    widgets: dict[str, Any] = field(default_factory=dict)  # by key: what is picked or set
    look: str | None = None  # a CSS selector for what must be in view
    corrects: tuple[str, ...] = ()  # keys of MISCONCEPTIONS


MISCONCEPTIONS = {
    "unknown": "A word never seen in training is the same problem as one missing from a class.",
    "denominator": "The denominator counts distinct words, or uses one class's vocabulary.",
    "prior": "Only the words decide.",
    "confidence": "The tiny joint score is the probability, and a high percentage is certainty.",
    "weight": "A word's probability in one class is its weight.",
    "bernoulli": "Multinomial on presence is Bernoulli.",
    "idf": "There is one TF-IDF formula, new text changes IDF, and IDF finds neutral words.",
    "vote": "Adding up TF-IDF weights for each class is Naive Bayes.",
    "independence": "Naive Bayes assumes that words are independent.",
    "stop words": "Removing stop words is harmless, and a default tokenizer keeps every word.",
    "accuracy": "Accuracy means something on the training texts, or without a baseline.",
    "compound": "VADER's compound score is an average, or a probability.",
}
