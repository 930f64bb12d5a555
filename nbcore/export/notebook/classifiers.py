"""The notebook's training step for each classifier. Each defines `score`: texts × classes."""

import numpy as np

from nbcore.classifiers import variants
from nbcore.classifiers.baselines import LOGISTIC_STEPS, NBSVM_BETA, NBSVM_LEAST_ALPHA
from nbcore.export.notebook.cells import Section, blocks, lines
from nbcore.model import Model

DENSE_CELLS = 5_000_000  # texts × vocabulary; GaussianNB holds several copies of them all

JOINT = """
    def score(texts):
        return model.predict_joint_log_proba(vectorize(texts))
"""
# With two classes scikit-learn gives one number, which the app shares out between them.
HALVES = "np.column_stack([-margins, margins]) / 2"


def training(model: Model) -> list[Section]:
    step = TRAINERS[model.recipe.classifier](model)
    finds_its_own = model.recipe.kind.by_nltk and model.recipe.prior is None
    return [_priors(model), step] if model.has_prior and not finds_its_own else [step]


def _priors(model: Model) -> Section:
    prior, name = model.recipe.prior, model.recipe.prior_class
    prose = "P(class) is the class's share of the training texts."
    shares = "priors" if prior is None else "shares"
    if prior is not None:
        prose += " One prior is set by hand, and the other classes share the rest as they did."
    code = lines(
        prior in (0, 1) and 'np.seterr(divide="ignore")  # ln 0 is minus infinity',
        f"{shares} = np.array([(train.label == name).mean() for name in classes])",
        prior is not None and f"chosen, prior = classes.index({name!r}), {prior}",
        prior is not None and "priors = shares / (1 - shares[chosen]) * (1 - prior)",
        prior is not None and "priors[chosen] = prior",
        "print(dict(zip(classes, priors.round(4).tolist())))",
    )
    return Section("Priors", prose, code)


def _counted(model: Model, learner: str, table: str, *scoring: object) -> str:
    """Fit one of scikit-learn's counting models, and show a table of the sentence's terms."""
    prior = ", class_prior=priors" * model.has_prior
    fit = lines(
        model.recipe.alpha == 0 and 'np.seterr(divide="ignore", invalid="ignore")  # ln 0 is meant',
        f"model = {learner}(alpha={model.recipe.alpha}{prior}).fit(X, train.label)",
    )
    return blocks(fit, *scoring, _show(table))


def _show(table: str) -> str:
    return f"print(pd.DataFrame({table}[:, x.indices].T, index=terms, columns=names))"


def _empty_class(model: Model, infinity: str) -> str | bool:
    mend = f"""
        # With no smoothing, no tokens at all gives 0/0. The app calls that likelihood zero.
        model.feature_log_prob_[np.isnan(model.feature_log_prob_)] = {infinity}
    """
    return model.recipe.alpha == 0 and mend


def multinomial(model: Model) -> Section:
    prose = (
        "P(term | class) = (count + α) / (total of the class + α × size of the vocabulary). A "
        "text's score is ln P(class), plus ln P(term | class) times each term's value. The table "
        "shows the likelihoods."
    )
    table, mend = "np.exp(model.feature_log_prob_)", _empty_class(model, "-np.inf")
    code = _counted(model, "MultinomialNB", table, mend, JOINT)
    return Section("Multinomial Naive Bayes", prose, code)


def complement(model: Model) -> Section:
    prose = (
        "The winner is the class whose *other* classes fit the text worst, and the prior plays no "
        "part. The table shows P(term | the other classes)."
    )
    table, mend = "np.exp(-model.feature_log_prob_)", _empty_class(model, "np.inf")
    code = _counted(model, "ComplementNB", table, mend, JOINT)
    return Section("Complement Naive Bayes", prose, code)


def bernoulli(model: Model) -> Section:
    prose = (
        "P(present | class) = (texts with the term + α) / (texts in the class + 2α), as the table "
        "shows. Every term of the vocabulary has a say, even by being absent."
    )
    unsmoothed = """
        # With no smoothing scikit-learn's scores are NaN, so add up the logarithms here.
        p = model.feature_count_ / model.class_count_[:, None]
        never, always = p == 0, p == 1
        if_present, if_absent = np.log(p + never), np.log(1 - p + always)

        def score(texts):
            present = vectorize(texts)
            scores = np.log(priors) + if_absent.sum(axis=1) + present @ (if_present - if_absent).T
            ruled_out = (present @ never.T > 0) | (present @ always.T < always.sum(axis=1))
            return np.where(ruled_out, -np.inf, scores)
    """
    scoring = JOINT if model.recipe.alpha else unsmoothed
    code = _counted(model, "BernoulliNB", "np.exp(model.feature_log_prob_)", scoring)
    return Section("Bernoulli Naive Bayes", prose, code)


def gaussian(model: Model) -> Section:
    assert isinstance(model.scorer, variants.Gaussian)
    prose = "Each term's value follows a bell curve in each class. The table shows the means."
    dense = """
        model = GaussianNB(priors=priors).fit(X.toarray(), train.label)
        mean = model.theta_

        def score(texts):
            return model.predict_joint_log_proba(vectorize(texts).toarray())
    """
    sparse = """
        # GaussianNB wants every zero in memory. This is its arithmetic on the sparse matrix.
        by_class = [X[np.asarray(train.label == name)] for name in classes]
        moments = [mean_variance_axis(texts, axis=0) for texts in by_class]
        mean, variance = np.array(moments).transpose(1, 0, 2)
        variance += 1e-9 * (mean_variance_axis(X, axis=0)[1].max() or 1)  # so that none is zero

        def score(texts):
            values = vectorize(texts)
            if_all_zero = -0.5 * (np.log(2 * np.pi * variance) + mean**2 / variance).sum(axis=1)
            change = values @ (mean / variance).T - values.power(2) @ (0.5 / variance).T
            return np.log(priors) + if_all_zero + change
    """
    # GaussianNB divides by zero where no term varies at all.
    fits = len(model.features.rows) * model.features.size <= DENSE_CELLS
    varies = not np.all(model.scorer.variance == 1e-9)
    code = blocks(dense if fits and varies else sparse, _show("mean"))
    return Section("Gaussian Naive Bayes", prose, code)


def nltk(model: Model) -> Section:
    prose = (
        "NLTK takes each text as a dictionary, adds 0.5 to each count, and looks only at the terms "
        "that are present. It gives its logarithms in base 2, already normalised."
    )
    by_hand = ""
    if model.recipe.prior is not None:
        prose += " An empty dictionary gives NLTK's own priors, which ours replace."
        by_hand = " + np.log(priors / [model.prob_classify({}).prob(name) for name in classes])"
    code = f"""
        def dictionaries(matrix):
            return [{{vocabulary[column]: True for column in row}} for row in matrix.tolil().rows]

        model = nltk.NaiveBayesClassifier.train(zip(dictionaries(X), train.label))

        def score(texts):
            results = model.prob_classify_many(dictionaries(vectorize(texts)))
            bits = np.array([[result.logprob(name) for name in classes] for result in results])
            return bits * np.log(2){by_hand}
    """
    return Section("NLTK's Naive Bayes", prose, blocks(code))


def _linear(model: Model, title: str, prose: str, learner: str) -> Section:
    two = len(model.classes) == 2
    code = lines(
        f"model = {learner}.fit(X, train.label)",
        "",
        "def score(texts):",
        f"    {'margins =' if two else 'return'} model.decision_function(vectorize(texts))",
        two and f"    return {HALVES}  # half against one class, half for the other",
    )
    return Section(title, prose, code)


def logistic(model: Model) -> Section:
    prose = "Learn the weights that make the training labels most probable."
    learner = f"LogisticRegression(C={model.recipe.penalty}, max_iter={LOGISTIC_STEPS})"
    return _linear(model, "Logistic regression", prose, learner)


def svm(model: Model) -> Section:
    prose = "Learn the weights that leave the widest gap between the classes."
    learner = f"LinearSVC(C={model.recipe.penalty}, random_state={model.recipe.seed})"
    return _linear(model, "A linear SVM", prose, learner)


def nbsvm(model: Model) -> Section:
    prose = (
        "An SVM on Naive Bayes' log ratios, blended with Naive Bayes (Wang & Manning, 2012). "
        "`beta` is the SVM's share in the blend."
    )
    recipe, two = model.recipe, len(model.classes) == 2
    code = f"""
        alpha, beta = {max(recipe.alpha, NBSVM_LEAST_ALPHA)}, {NBSVM_BETA}

        def against_the_rest(name):
            inside = np.asarray(train.label == name)
            p, q = (np.ravel(X[rows].sum(axis=0)) + alpha for rows in (inside, ~inside))
            ratios = np.log((p / p.sum()) / (q / q.sum()))
            svm = LinearSVC(C={model.recipe.penalty}, random_state={recipe.seed})
            svm.fit(X.multiply(ratios).tocsr(), inside)
            trust = (1 - beta) * np.abs(svm.coef_).mean()
            bias = trust * np.log(inside.sum() / (~inside).sum()) + beta * svm.intercept_[0]
            return bias, (trust + beta * svm.coef_[0]) * ratios

        biases, weights = zip(*map(against_the_rest, {"classes[1:]" if two else "classes"}))

        def score(texts):
            margins = vectorize(texts) @ np.transpose(weights) + biases
            return {HALVES if two else "margins"}
    """
    return Section("NBSVM", prose, blocks(code))


def tfidf_vote(model: Model) -> Section:
    prose = (
        "Each term of a text hands each class the TF-IDF weight that it collected in that class, "
        "as the table shows. This is a useful first guess, and it is not Naive Bayes."
    )
    code = """
        by_class = [X[np.asarray(train.label == name)] for name in classes]
        votes = np.array([np.ravel(texts.sum(axis=0)) for texts in by_class])

        def score(texts):
            return (counter.transform(texts) > 0) @ votes.T
    """
    return Section("The TF-IDF vote", prose, blocks(code, _show("votes")))


TRAINERS = {
    trainer.__name__: trainer
    for trainer in (
        *(multinomial, complement, bernoulli, gaussian),
        *(nltk, logistic, svm, nbsvm, tfidf_vote),
    )
}
