import pickle
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from nbcore import InputError, Recipe, load_sample, train
from nbcore.estimator import TextClassifier
from nbcore.recipe import CLASSIFIERS

NEWS = load_sample("news")


def test_its_parameters_are_the_recipes_fields():
    assert TextClassifier().get_params() == asdict(Recipe())
    assert clone(TextClassifier(ngram_range=[1, 2])).recipe == Recipe(ngram_range=(1, 2))
    with pytest.raises(TypeError, match="alfa"):
        TextClassifier(alfa=1)
    with pytest.raises(InputError, match="alpha"):
        TextClassifier(alpha=-1).fit(NEWS.texts, NEWS.labels)
    with pytest.raises(NotFittedError):
        TextClassifier().predict(["a"])


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_it_gives_trains_verdicts_after_pickling(classifier):
    taught, new = NEWS.subset(range(0, 500, 2)), NEWS.texts[1::2]
    fitted = TextClassifier(classifier=classifier).fit(taught.texts, taught.labels)
    ours = pickle.loads(pickle.dumps(fitted)).predict(new)
    expected = train(taught, Recipe(classifier=classifier)).predict(new)
    assert [name or ours[row] for row, name in enumerate(expected)] == ours.tolist()
    assert hasattr(fitted, "predict_proba") != hasattr(fitted, "decision_function")


def test_numbered_classes_keep_their_type_and_order():
    fitted = TextClassifier().fit(pd.DataFrame({"text": ["good", "bad"]}), pd.Series([10, 2]))
    assert fitted.predict(np.array(["good", "unknown"])).tolist() == [10, 2]
    assert fitted.predict_proba(["good"]) == pytest.approx(np.array([[1 / 3, 2 / 3]]))


@pytest.mark.parametrize("classifier", ["multinomial", "svm"])
def test_it_can_be_scored_by_ranking_in_a_pipeline(classifier):
    spam, lower = (
        load_sample("spam"),
        FunctionTransformer(lambda texts: list(map(str.lower, texts))),
    )
    steps = make_pipeline(lower, TextClassifier(classifier=classifier))
    assert cross_val_score(steps, spam.texts, spam.labels, cv=2, scoring="roc_auc").mean() > 0.8


@pytest.mark.long
def test_a_grid_search_in_two_processes():
    grid = {"alpha": [0.1, 1], "classifier": ["multinomial", "complement"]}
    search = GridSearchCV(TextClassifier(), grid, n_jobs=2).fit(NEWS.texts, NEWS.labels)
    assert len(set(search.cv_results_["mean_test_score"])) > 1
    assert search.best_estimator_.model_.recipe == Recipe(**search.best_params_)


def test_equal_labels_are_one_class_and_numpys_settings_are_taken():
    labels = pd.DataFrame({"label": pd.Series([1, 1.0, 2], dtype=object)})
    fitted = TextClassifier(lowercase=np.False_).fit(["good", "fine", "bad"], labels)
    assert fitted.predict_log_proba(["new"]) == pytest.approx(np.log([[2 / 3, 1 / 3]]))
