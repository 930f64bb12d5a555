"""Every kind of task, in the order of the lesson, and how one is drawn from a seed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from nbcore.exercises import challenges, precision_recall, probabilities, words
from nbcore.exercises.challenges import Challenge
from nbcore.exercises.drawing import Dice
from nbcore.exercises.exercise import Exercise, TokenExercise

Task = Exercise | TokenExercise | Challenge


@dataclass(frozen=True)
class Kind:
    title: str
    offers: Callable[[Dice], Iterator[Task]]
    hint: str


EXERCISES = {
    "tokens": Kind(
        "Tokenize",
        words.tokens,
        "Take the steps in order: lower-case, cut, drop. A word that comes twice is two tokens.",
    ),
    "count": Kind(
        "Count a word",
        words.count,
        "Pour that class's texts into one bag, and count every copy of the word in it.",
    ),
    "vocabulary": Kind(
        "The vocabulary",
        words.vocabulary,
        "List the words of all the texts, of both classes, and write each one only once.",
    ),
    "idf": Kind(
        "IDF",
        words.idf,
        "N is the number of texts, and df the number that hold the word. Labels play no part.",
    ),
    "tfidf": Kind(
        "TF-IDF",
        words.tfidf,
        "TF needs only the one text. IDF needs all of them. Multiply the two.",
    ),
    "prior": Kind(
        "The prior",
        probabilities.prior,
        "If you picked a training text without reading it, how likely is this class?",
    ),
    "likelihood": Kind(
        "A smoothed likelihood",
        probabilities.likelihood,
        "(count in the class + 1) / (tokens in the class + |V|). Both classes share one V.",
    ),
    "score": Kind(
        "A class's score",
        probabilities.score,
        "Multiply the prior by one likelihood for each token that is in the vocabulary.",
    ),
    "log_score": Kind(
        "The log score",
        probabilities.log_score,
        "Add ln of the prior to ln of the likelihood of each token that is in the vocabulary.",
    ),
    "posterior": Kind(
        "The posterior",
        probabilities.posterior,
        "Work out both classes' scores, then divide this class's by their sum.",
    ),
    "prior_decides": Kind(
        "A word against the prior",
        probabilities.prior_decides,
        "The word favours one class and the prior the other. Work out both scores in full.",
    ),
    "unknown_words": Kind(
        "No familiar word",
        probabilities.unknown_words,
        "Look for each word in the training texts. What is left of the product without them?",
    ),
    "bernoulli": Kind(
        "Bernoulli against multinomial",
        probabilities.bernoulli,
        "P = (texts of the class with the word + 1) / (texts of the class + 2). For each word of "
        "the vocabulary take P if the text has it, and 1 − P if not. Then the prior, as usual.",
    ),
    "precision": Kind(
        "Precision",
        precision_recall.precision,
        "Look only at the texts that the model put in this class. How many belong there?",
    ),
    "recall": Kind(
        "Recall",
        precision_recall.recall,
        "Look only at the texts that truly are of this class. How many did the model find?",
    ),
}
CHALLENGES = {
    "fool": Kind(
        "Fool the model",
        challenges.fool,
        "Some nouns happen to be commoner in one class. The model takes that for evidence.",
    ),
    "disagree": Kind(
        "Set it against VADER",
        challenges.disagree,
        "VADER has a rule for negation. A bag of words has none.",
    ),
    "repair": Kind(
        "Repair a mistake",
        challenges.repair,
        "The model has never seen the word that matters, and a noun is pulling the wrong way.",
    ),
}
KINDS = EXERCISES | CHALLENGES


@lru_cache(maxsize=2048)  # room for a hundred students, whose marks are worked out on each click
def draw(kind: str, seed: int, number: int = 0) -> Task:
    """The first fair task that the dice offer. A student may ask for more of a kind: `number`."""
    dice = Dice(f"{kind} {seed} {number}")
    while True:
        for task in KINDS[kind].offers(dice):
            if task.is_fair():
                return task
