"""The models that a comparison sets side by side, and what each one is."""

from dataclasses import dataclass

from nbcore.recipe import CLASSIFIERS, Recipe


@dataclass(frozen=True)
class ComparedModel:
    name: str
    about: str


COMPARED_MODELS = {
    "majority": ComparedModel(
        "Majority class",
        "Always answers with the commonest class of the training texts, without reading a word. "
        "A model that cannot beat this has learnt nothing.",
    ),
    "tfidf_vote": ComparedModel(
        "TF-IDF vote",
        "Adds up the TF-IDF weights that the text's words collected in each class. This is not "
        "Naive Bayes: it adds weights where Naive Bayes multiplies probabilities, and has no prior "
        "and no smoothing. Nor does it divide by a class's size, so large classes tend to win.",
    ),
    "multinomial": ComparedModel(
        "Multinomial Naive Bayes",
        "Multiplies the prior by P(word | class) for every token, repeats included.",
    ),
    "binary": ComparedModel(
        "Binary Naive Bayes",
        "The multinomial model, with each word counted once a text. Absent words have no say.",
    ),
    "bernoulli": ComparedModel(
        "Bernoulli Naive Bayes",
        "Asks of every word in the vocabulary whether it is there, so absent words have a say too.",
    ),
    "complement": ComparedModel(
        "Complement Naive Bayes",
        "Chooses the class whose other classes fit the text worst. It ignores the prior.",
    ),
    "gaussian": ComparedModel(
        "Gaussian Naive Bayes",
        "Fits a bell curve to each word's value in each class. Word counts are nearly all zero, "
        "which is nothing like a bell. It is not a linear model.",
    ),
    "nltk": ComparedModel(
        "NLTK Naive Bayes",
        "NLTK's NaiveBayesClassifier, given the words that are present. It counts texts, not "
        "tokens, adds 0.5 whatever α is, and passes over absent words: neither the multinomial "
        "model nor Bernoulli's. With uneven classes, rare words push it towards the smaller one.",
    ),
    "logistic": ComparedModel(
        "Logistic regression",
        "The same sum of a bias and word weights, but the weights are learnt together, so words "
        "that travel together share the credit. A smaller C keeps the weights smaller.",
    ),
    "svm": ComparedModel(
        "Linear SVM",
        "Learns the weights that leave the widest gap between the classes. Its score is a "
        "margin, not a probability.",
    ),
    "nbsvm": ComparedModel(
        "NBSVM",
        "An SVM on Naive Bayes' log ratios, blended with Naive Bayes (Wang & Manning, 2012). "
        "Its score is a margin, not a probability.",
    ),
    "sgd": ComparedModel(
        "SVM by SGD",
        "A linear SVM that learns from one text at a time, by stochastic gradient descent. Its "
        "score is a margin, not a probability.",
    ),
    "kernel": ComparedModel(
        "Kernel SVM",
        "Compares a text with the training texts that lie nearest the boundary, which can "
        "therefore curve. It has no weight for each word, and so no bars.",
    ),
    "vader": ComparedModel(
        "VADER",
        "A rated word list and a few rules, with no training. Where it says neutral and there is "
        "no neutral class, that is no verdict, and counts as wrong.",
    ),
}
OPTIONAL = ("sgd", "kernel")
RECIPES = [key for key in COMPARED_MODELS if key in (*CLASSIFIERS, "binary")]  # for any page


def recipe_of(key: str, recipe: Recipe) -> Recipe:
    """The user's settings, as this model takes them. scikit-learn's other SVMs count as svm."""
    if key == "binary":
        return recipe.but(classifier="multinomial", weighting="binary")
    recipe = recipe.but(classifier=key if key in CLASSIFIERS else "svm")
    return recipe.but(weighting="count") if key_of(recipe) == "binary" else recipe


def key_of(recipe: Recipe) -> str:
    is_binary = recipe.kind.counts == "tokens" and recipe.weighting == "binary"
    return "binary" if is_binary else recipe.classifier
