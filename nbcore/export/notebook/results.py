"""The notebook's last steps: the sentence's verdict, the accuracy, and the check on the app."""

import numpy as np

from nbcore.bayes import TIE_ATOL, TIE_RTOL
from nbcore.corpus import Indices
from nbcore.export.notebook.cells import Section, blocks, lines, numbers
from nbcore.model import Explanation, Model

# A solver stops near its optimum, at a place that rounding and the library's version can move.
EXACT, NEAR = 1e-6, 0.02
CLOSE_CALL = 0.2  # a lead so small that another run of the solver may reverse it


def predicting(model: Model) -> Section:
    prose = "The best score wins. A tie is no verdict, though scikit-learn would name a class."
    verdict = f"""
        def verdict(scores):
            level = np.isclose(scores, scores.max(), rtol={TIE_RTOL}, atol={TIE_ATOL})
            return classes[scores.argmax()] if level.sum() == 1 else None
    """
    unsmoothed = model.recipe.alpha == 0 and not model.recipe.kind.solved
    if model.is_margin:
        prose += " These scores are not logarithms, so they give no probabilities."
        probabilities = None
    elif unsmoothed:
        prose += " With no smoothing a score can be infinite, and every class can be impossible."
        probabilities = lines(
            "alone = (scores == np.inf) & (np.sum(scores == np.inf) == 1)",
            "joint = np.exp(scores - scores.max()) if np.isfinite(scores.max()) else alone",
            "probabilities = joint / max(joint.sum(), 1)",
        )
    else:
        prose += " Raising e to each score, then dividing by the sum, gives the probabilities."
        probabilities = lines(
            "joint = np.exp(scores - scores.max())  # taking the best away avoids underflow",
            "probabilities = joint / joint.sum()",
        )
    columns = '"score": scores' + ', "probability": probabilities' * (not model.is_margin)
    use = lines(
        "scores = score([sentence])[0]",
        probabilities,
        f"print(pd.DataFrame({{{columns}}}, index=names))",
        'print("Verdict:", repr(verdict(scores)))',
    )
    return Section("The sentence", prose, blocks(verdict, use))


def judging(held_out: bool) -> Section:
    part = "test" if held_out else "train"
    prose = (
        "The model has seen none of these texts. No verdict counts as wrong."
        if held_out
        else "This corpus is too small to hold any texts out. Accuracy on the training texts "
        "says little about new ones."
    )
    code = f"""
        verdicts = [verdict(row) for row in score({part}.text)]
        accuracy = np.mean([said == label for said, label in zip(verdicts, {part}.label)])
        print(f"Accuracy: {{accuracy:.1%}} of {{len({part})}} texts")
    """
    return Section("Held-out accuracy" if held_out else "Training accuracy", prose, blocks(code))


def checking(why: Explanation, judged: Indices) -> Section:
    model = why.model
    corpus, is_taught = model.features.bag.corpus, np.isin(judged, model.features.rows)
    written = np.where(is_taught, corpus.class_ids[judged], corpus.true_ids[judged])
    accuracy = np.mean(model.predict_rows(judged) == written)
    prose = "These are the app's numbers. If those above differ from them, the check fails."
    relative, room, slack = EXACT, EXACT, 1e-9
    if model.recipe.kind.solved:
        relative, room, slack = 0, _room_for_scores(why), _room_for_accuracy(model, judged)
        prose = (
            "These are the app's numbers. The solver stops close to the best weights, not exactly "
            "on them, so the check leaves a little room."
        )
    mine, scores = "scores", why.scores
    if model.recipe.kind.by_nltk:
        prose += " NLTK normalises its scores, so the check is on their distances from the best."
        mine, scores = "scores - scores.max()", scores - scores.max()
    code = lines(
        f"app_vocabulary_size = {model.features.size}",
        f"app_scores = {numbers(scores)}",
        not model.is_margin and f"app_probabilities = {numbers(why.probabilities.values())}",
        f"app_accuracy = {accuracy:.12g}",
        "",
        "np.testing.assert_equal(len(vocabulary), app_vocabulary_size)",
        f"np.testing.assert_allclose({mine}, app_scores, rtol={relative}, atol={room:.2g})",
        not model.is_margin
        and f"np.testing.assert_allclose(probabilities, app_probabilities, atol={room:.2g})",
        f"np.testing.assert_allclose(accuracy, app_accuracy, atol={slack:.4g})",
        'print("These numbers agree with the app.")',
    )
    return Section("Check against the app", prose, code)


def _room_for_scores(why: Explanation) -> float:
    """Every weight moves a little, so a long text's score moves further."""
    parts = np.abs(why.bias) + np.abs(why.word_scores).sum(axis=1)
    return NEAR * max(parts.max(), 0.5)


def _room_for_accuracy(model: Model, judged: Indices) -> float:
    """Only close calls can change, and few of those do. The half allows for rounding."""
    second, best = np.sort(model.score_rows(judged))[:, -2:].T
    flips = min(np.sum(best - second < CLOSE_CALL), 2 + NEAR * len(judged))
    return (flips + 0.5) / len(judged)
