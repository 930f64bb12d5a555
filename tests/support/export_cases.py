"""Corpora that the tests of the notebook and of the workbook share."""

import numpy as np

from nbcore import Corpus, read_corpus
from tests.support.servers import ROOT

PIECES = """the The film films running ran isn't isn’t not no never good, bad. GREAT!!! fun; but
    :) <3 :-D @ann #tag www.x.org/a https://x.org <br> &amp; 3.5 1,000 42 İyi नहीं अच्छा 不好 👍🏽
    "quoted" (aside) well-made ... - mice Häuser e\u0301te\u0301 soft\u00adly L'hôtel KIRIK
    𝐟𝐫𝐞𝐞 don´t go\u2060od ❤️ ‼️ 🏳️‍🌈 &#xD800; &#99999999999; wowww...great""".split()  # noqa: SIM905
SENTENCE = "The film isn’t good, @ann: not running <br> 42 GREAT!!! :) www.x.org/a 不好 zebra the"

_MARKUP = read_corpus(ROOT / "tests" / "inputs" / "markup.csv")
AWKWARD = [
    "=1+1",
    "'''\"\"\"\n# %%\n!ls\n%time 1?",
    "back\\slash\\ \x1b[31m \u2028 \u202e",
    "<r>x</r>",
    "_x0041_",
    "#N/A",
    "007",
    "*",
]
HOSTILE = Corpus([*_MARKUP.texts, *AWKWARD], [*_MARKUP.labels, *AWKWARD])


def messy_corpus(texts=40, classes=3, seed=0):
    """Something for every cleaning step to do, and texts with no words at all."""
    rng = np.random.default_rng(seed)
    made = [" ".join(rng.choice(PIECES, rng.integers(1, 12))) for _ in range(texts - 2)]
    labels = [*range(classes), *rng.integers(classes, size=texts - classes)]
    return Corpus([*made, "?!", "..."], [f"c{label}" for label in labels])
