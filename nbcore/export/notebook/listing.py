"""The notebook's own steps from texts to a verdict, without the texts: to be read on a page."""

from nbcore.export.notebook.cells import Section, blocks, lines
from nbcore.export.notebook.classifiers import training
from nbcore.export.notebook.libraries import imports
from nbcore.export.notebook.matrix import counting, weighing
from nbcore.export.notebook.results import predicting
from nbcore.export.notebook.tokenizing import one_spelling, tokenizing
from nbcore.model import Model

GIVEN = """
    train = pd.DataFrame({"text": texts, "label": labels})
    classes = sorted(set(train.label))
    names = [repr(name) for name in classes]  # in quotes, for tables
"""


def scikit_learn_lines(model: Model) -> str:
    """Given the training `texts`, their `labels` and a `sentence`, they give the model's scores."""
    recipe = model.recipe
    steps = [
        Section("Your texts and labels", "", blocks(GIVEN)),
        one_spelling(),
        tokenizing(recipe),
        counting(recipe),
        weighing(recipe),
        *training(model),
        predicting(model),
    ]
    titled = (lines(f"# {step.title}", step.code) for step in steps)
    return "\n\n".join([imports(steps), *titled])
