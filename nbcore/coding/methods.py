"""The methods paragraph of a report, written from what the project records."""

from importlib.metadata import PackageNotFoundError, version

from nbcore.coding import improve, shares, study
from nbcore.coding.forecast import FOLDS
from nbcore.coding.project import Project
from nbcore.coding.study import Study

CHOSEN = {
    "random": "drawn at random",
    "doubt": "chosen because the model doubted them",
    "search": "picked out by the user",
    "file": "already labelled in the file",
}
CLASSIFIERS = {
    "nltk": "NLTK's Naive Bayes",
    "logistic": "logistic regression",
    "svm": "a linear SVM",
    "nbsvm": "NBSVM",
    "tfidf_vote": "a TF-IDF vote",
}
WEIGHTINGS = {"count": "counts", "binary": "presence", "tfidf": "TF-IDF weights"}
PACKAGES = ("numpy", "scipy", "scikit-learn", "nltk")


def methods(project: Project, found: Study, teacher_name: str | None = None) -> str:
    sentences = [
        *_texts(project),
        *_labels(project),
        *_model(project, found, teacher_name),
        *_accuracy(found),
        *_shares(found),
        f"Software: {_software()}.",
    ]
    return " ".join(sentences)


def _texts(project: Project) -> list[str]:
    sheet = project.sheet
    columns = " and ".join(f"“{name}”" for name in sheet.text_columns)
    lost = {"no text": len(sheet.lines) - len(sheet), **sheet.left_out}
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in lost.items() if count)
    said = [f"We analysed {len(sheet):,} texts from {columns} in {sheet.name}."]
    said.append(f"Some rows were excluded ({reasons})." if reasons else "No row was excluded.")
    if copies := len(sheet) - len(set(sheet.texts)):
        said.append(f"Repeated texts ({copies:,}) were kept.")
    return said


def _labels(project: Project) -> list[str]:
    work, total, sample = project.work, len(project.labelled), len(project.sample)
    if not total:
        return ["No text was labelled."]
    ways = ", ".join(f"{count:,} {CHOSEN[how]}" for how, count in project.origins.items())
    said = [f"In all, {total:,} texts were labelled: {ways}."]
    if sample and total < len(project.sheet):
        parts = []
        if "random" in project.origins:
            shuffle = f"the start of one shuffle of the whole sheet (seed {work.seed})"
            parts.append(f"{shuffle}, with any rows there that already had a label")
        if work.file_is_random and "file" in project.origins:
            parts.append("the file's labels, which the user stated to be a random part of it")
        said.append(f"The random sample of {sample:,} labels was {', and '.join(parts)}.")
    if project.origins["random"]:
        said.append("A drawn text was shown without the model's verdict.")
    picked = [row for row, label in work.labels.items() if label.how == "search"]
    if seen := project.in_sample[picked].sum():
        said.append(f"Of the sample, {seen:,} were labelled in the table, which shows verdicts.")
    if skipped := len(project.skipped):
        said.append(f"Skipped texts ({skipped:,}) were left unlabelled.")
    if changed := sum(label.name != label.first for label in work.labels.values()):
        said.append(f"Later corrections changed {changed:,} of the labels.")
    if work.revisions:
        said.append(f"The classes changed after labelling had begun: {'; '.join(work.revisions)}.")
    return said


def _model(project: Project, found: Study, teacher_name: str | None) -> list[str]:
    recipe, teacher = found.model.recipe, found.labelling.teacher
    name = CLASSIFIERS.get(recipe.classifier, f"{recipe.classifier} Naive Bayes")
    name += f" (α = {recipe.alpha:g})" * recipe.kind.smoothed
    named = ("classifier", "alpha", "weighting", "tokenizer", "lowercase", "seed")
    others = [f"{key}={value!r}" for key, value in recipe.changes().items() if key not in named]
    sources = ["all the labels"] * bool(len(project.labelled))
    sources += [f"the {len(teacher):,} texts of {teacher_name}"] if teacher else []
    said = [
        f"Texts were {'lower-cased and ' * recipe.lowercase}cut by the “{recipe.tokenizer}” "
        f"tokenizer. The classifier was {name} on {WEIGHTINGS[recipe.weighting]} of the terms, "
        f"trained on {' and '.join(sources)}.",
        f"Other settings: {', '.join(others)}." if others else "No other setting was changed.",
    ]
    if search := project.work.search_that_chose(recipe):
        said.append(
            f"These settings were the best of {search['tried']}. In nested {improve.FOLDS}-fold "
            f"cross-validation on the {search['sample']:,} random labels of the time, that search "
            f"took macro F1 from {search['before']:.2f} to {search['after']:.2f}; the figures that "
            "follow include those rows, and so may be slightly high."
        )
    elif recipe.changes():
        said.append("The user chose the settings; if by their scores, those below may be high.")
    return said


def _accuracy(found: Study) -> list[str]:
    metrics = found.metrics
    if not (size := metrics.right.whole):
        return ["With no random labels, accuracy was not measured."]
    low, high = metrics.interval
    baseline = max(each.support for each in metrics.per_class) / size
    return [
        f"On the {size:,} random labels as first given, by {study.FOLDS}-fold cross-validation "
        f"(seed {found.model.recipe.seed}) with copies kept together, accuracy was "
        f"{metrics.accuracy:.1%} (95% interval {low:.1%} to {high:.1%}) and macro F1 "
        f"{metrics.macro.f1:.2f}; always saying the commonest class gives {baseline:.1%}."
    ]


def _shares(found: Study) -> list[str]:
    labelling = found.labelling
    if len(labelling.labelled) == len(labelling.texts):
        return ["Every text is labelled, so the shares are counts and have no sampling error."]
    if not found.shares:
        return ["With no random labels, no share was estimated."]
    said = ["Shares are those of the random sample, with Wilson's 95% intervals."]
    if weight := shares.trust(labelling, found.forecast):
        said = [
            "Shares were estimated by prediction-powered inference (Angelopoulos et al. 2023): the "
            f"random sample's shares, corrected with weight λ = {weight:.2f} by calibrated, "
            f"{FOLDS}-fold out-of-fold probabilities from complement Naive Bayes on "
            f"TF-IDF{', combined with the VADER sentiment score' * found.forecast.uses_vader}. "
            "The 95% intervals are Wilson's at the effective sample size, or on the labels "
            f"alone where fewer than {shares.LEAST_OF_A_CLASS} fall in a class or outside it."
        ]
    said.append(
        "With 1 to 3 labels in a class or outside it, they extend to the Poisson bound. "
        "They describe this sheet, not a wider population, and assume that the sample is random "
        "and its labels, as corrected, are right."
    )
    if skipped := len(labelling.skipped):
        said.append(f"They allow for any class in the sample's skipped rows ({skipped:,}).")
    return said


def _software() -> str:
    try:
        ours = version("naive-bayes-lab")
    except PackageNotFoundError:
        ours = "(run from its source)"
    return ", ".join([f"Naive Bayes Lab {ours}", *(f"{name} {version(name)}" for name in PACKAGES)])
