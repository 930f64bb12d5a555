"""Neural models beside Naive Bayes: an optional extra.

Importing this package is cheap and works without the extra. PyTorch, Keras and Transformers are
imported only when a job from `work` runs.
"""

from nbcore.neural.ablation import ablate
from nbcore.neural.catalogue import all_models, source_code
from nbcore.neural.hub import download, download_size, is_ready
from nbcore.neural.installing import INSTALL_COMMAND, is_installed
from nbcore.neural.probes import Probe, answer_probes, sentiment_probes
from nbcore.neural.results import Progress
from nbcore.neural.sampling import sample_for_time
from nbcore.neural.scorers import model_scorer, vader_scorer
from nbcore.neural.work import learning_curve, read_text, recipe_curve, run_probes, train_and_score

__all__ = [
    "INSTALL_COMMAND",
    "Probe",
    "Progress",
    "ablate",
    "all_models",
    "answer_probes",
    "download",
    "download_size",
    "is_installed",
    "is_ready",
    "learning_curve",
    "model_scorer",
    "read_text",
    "recipe_curve",
    "run_probes",
    "sample_for_time",
    "sentiment_probes",
    "source_code",
    "train_and_score",
    "vader_scorer",
]
